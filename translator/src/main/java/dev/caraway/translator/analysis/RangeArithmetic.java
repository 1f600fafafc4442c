package dev.caraway.translator.analysis;

import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The range of an operation's result, from those of its operands. */
final class RangeArithmetic {
  private RangeArithmetic() {}

  static Range of(Value value, Function<Value, Range> ranges) {
    Range all = Range.all(value.type());
    Range exact = unwrapped(value, ranges);
    return exact != null && exact.within(all) ? exact : all;
  }

  private static @Nullable Range unwrapped(Value value, Function<Value, Range> ranges) {
    return switch (value.op()) {
      case ADD, SUB, MUL -> {
        Range left = ranges.apply(value.operand(0));
        Value divisor = divisorOfRemainder(value);
        Range remainder =
            divisor == null ? null : binary(Op.REM_S, value.type(), left, ranges.apply(divisor));
        yield remainder != null
            ? remainder
            : left.apply(value.op(), ranges.apply(value.operand(1)));
      }
      case MIN_S,
          MIN_U,
          MAX_S,
          MAX_U,
          DIV_S,
          DIV_U,
          REM_S,
          REM_U,
          AND,
          OR,
          XOR,
          SHL,
          SHR_S,
          SHR_U ->
          binary(
              value.op(),
              value.type(),
              ranges.apply(value.operand(0)),
              ranges.apply(value.operand(1)));
      case EQ, NE, LT_S, LE_S, LT_U, LE_U ->
          value.operand(0).type() == Type.BOOL
              ? null
              : compare(value.op(), ranges.apply(value.operand(0)), ranges.apply(value.operand(1)));
      case SELECT -> {
        Range condition = ranges.apply(value.operand(0));
        yield condition.isSingle()
            ? ranges.apply(value.operand(condition.low() == 1 ? 1 : 2))
            : ranges.apply(value.operand(1)).union(ranges.apply(value.operand(2)));
      }
      case ZERO_EXTEND -> {
        Range source = ranges.apply(value.operand(0));
        yield source.isNatural() ? source : new Range(0, value.operand(0).type().mask());
      }
      case SIGN_EXTEND ->
          value.operand(0).type() == Type.BOOL ? new Range(-1, 0) : ranges.apply(value.operand(0));
      case TRUNCATE -> ranges.apply(value.operand(0));
      case POPCOUNT, LEADING_ZEROS -> new Range(0, value.type().bits());
      case MUL_HI_S, MUL_HI_U ->
          highProduct(value, ranges.apply(value.operand(0)), ranges.apply(value.operand(1)));
      default -> null;
    };
  }

  /**
   * Where compilers have {@code x / n} already, they spell {@code x % n} as {@code x - x / n * n}.
   */
  private static @Nullable Value divisorOfRemainder(Value value) {
    Value product = value.operand(1);
    if (value.op() != Op.SUB || product.op() != Op.MUL) {
      return null;
    }
    Value quotient = product.operand(0);
    return (quotient.op() == Op.DIV_S || quotient.op() == Op.DIV_U)
            && quotient.operands().equals(List.of(value.operand(0), product.operand(1)))
        ? product.operand(1)
        : null;
  }

  private static @Nullable Range highProduct(Value value, Range a, Range b) {
    if (value.type() != Type.I32
        || (value.op() == Op.MUL_HI_U && !(a.isNatural() && (b.isNatural() || b.isSingle())))) {
      return null;
    }
    Range product =
        a.apply(
            Op.MUL,
            value.op() == Op.MUL_HI_U && b.isSingle() ? Range.of(b.low() & Type.I32.mask()) : b);
    return product == null ? null : new Range(product.low() >> 32, product.high() >> 32);
  }

  private static @Nullable Range binary(Op op, Type type, Range a, Range b) {
    boolean natural = a.isNatural() && b.isNatural();
    boolean count = b.within(new Range(0, type.bits() - 1L));
    return switch (op) {
      case MIN_S -> new Range(Math.min(a.low(), b.low()), Math.min(a.high(), b.high()));
      case MAX_S -> new Range(Math.max(a.low(), b.low()), Math.max(a.high(), b.high()));
      case MIN_U -> natural ? binary(Op.MIN_S, type, a, b) : belowEither(a, b);
      case MAX_U -> natural ? binary(Op.MAX_S, type, a, b) : null;
      case DIV_S, DIV_U ->
          natural && b.low() > 0 ? new Range(a.low() / b.high(), a.high() / b.low()) : null;
      case REM_S, REM_U ->
          b.low() > 0 && (natural || op == Op.REM_U)
              ? belowEither(a, new Range(0, b.high() - 1))
              : null;
      case AND ->
          b.isSingle() && a.isNatural()
              ? masked(a, b.low())
              : type == Type.BOOL ? a.apply(Op.MUL, b) : belowEither(a, b);
      case OR -> natural ? new Range(Math.max(a.low(), b.low()), ceiling(a, b)) : null;
      case XOR ->
          b.equals(Range.of(type == Type.BOOL ? 1 : -1))
              ? b.apply(Op.SUB, a)
              : natural ? new Range(0, ceiling(a, b)) : null;
      case SHL ->
          count && b.high() < 63 ? a.apply(Op.MUL, new Range(1L << b.low(), 1L << b.high())) : null;
      case SHR_S ->
          count
              ? new Range(a.low() >> b.low(), a.high() >> b.low())
                  .union(new Range(a.low() >> b.high(), a.high() >> b.high()))
              : null;
      default ->
          !count
              ? null
              : a.isNatural()
                  ? binary(Op.SHR_S, type, a, b)
                  : b.low() > 0 ? new Range(0, type.mask() >>> b.low()) : null;
    };
  }

  private static Range masked(Range a, long mask) {
    if (a.isSingle()) {
      return Range.of(a.low() & mask);
    }
    // The bits that the mask lets through, of those that can be set. If they reach the top, order
    // is kept.
    long possible = filled(a.high());
    long kept = mask & possible;
    boolean keepsOrder = (kept | (Long.lowestOneBit(kept) - 1)) == possible;
    return keepsOrder
        ? new Range(a.low() & mask, a.high() & mask)
        : new Range(0, Math.min(a.high(), kept));
  }

  private static @Nullable Range belowEither(Range a, Range b) {
    if (!a.isNatural() && !b.isNatural()) {
      return null;
    }
    return new Range(
        0,
        Math.min(
            a.isNatural() ? a.high() : Long.MAX_VALUE, b.isNatural() ? b.high() : Long.MAX_VALUE));
  }

  private static long ceiling(Range a, Range b) {
    long sum = a.high() + b.high();
    return Math.min(filled(a.high() | b.high()), sum < 0 ? Long.MAX_VALUE : sum);
  }

  static long filled(long bits) {
    return bits == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(bits);
  }

  private static @Nullable Range compare(Op op, Range a, Range b) {
    boolean apart = a.high() < b.low() || b.high() < a.low();
    return switch (op) {
      case EQ -> truth(a.isSingle() && a.equals(b), apart);
      case NE -> truth(apart, a.isSingle() && a.equals(b));
      case LT_S -> truth(a.high() < b.low(), a.low() >= b.high());
      case LE_S -> truth(a.high() <= b.low(), a.low() > b.high());
      default ->
          a.isNatural() && b.isNatural() ? compare(op == Op.LT_U ? Op.LT_S : Op.LE_S, a, b) : null;
    };
  }

  private static Range truth(boolean always, boolean never) {
    return new Range(always ? 1 : 0, never ? 0 : 1);
  }
}
