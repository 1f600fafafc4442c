package dev.caraway.translator.pass;

import dev.caraway.translator.analysis.Range;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A division by a constant as compilers spell it: {@code dividend * factor >> shift}, with a
 * product of 64 bits. That takes a Mali some thirty instructions, and a small dividend needs only
 * 32 bits.
 */
record Quotient(Value dividend, long factor, long shift) {
  /** It holds only for a dividend that is not negative. */
  static Optional<Quotient> of(Value value) {
    boolean shifts =
        (value.op() == Op.SHR_S || value.op() == Op.SHR_U) && value.operand(1).isConstant();
    Value product = shifts ? value.operand(0) : value;
    long shift = shifts ? value.operand(1).immediate() % value.type().bits() : 0;
    boolean multiplies =
        product.op() == Op.MUL || product.op() == Op.MUL_HI_U || product.op() == Op.MUL_HI_S;
    if (!multiplies || !product.operand(1).isConstant()) {
      return Optional.empty();
    }
    Value first = product.operand(0);
    long factor = product.operand(1).immediate();
    if (factor <= 0 || factor >> (product.op() == Op.MUL_HI_S ? 31 : 32) != 0) {
      return Optional.empty();
    } else if (product.op() != Op.MUL) {
      return Optional.of(new Quotient(first, factor, Integer.SIZE + shift))
          .filter(unused -> product.type() == Type.I32);
    }
    return shift >= Integer.SIZE
            && first.op() == Op.ZERO_EXTEND
            && first.operand(0).type() == Type.I32
        ? Optional.of(new Quotient(first.operand(0), factor, shift))
        : Optional.empty();
  }

  /** The same with a product of 32 bits, if there is one for all dividends in a range. */
  Optional<Quotient> narrowed(Range range) {
    long divisor = Long.divideUnsigned((1L << shift) + factor - 1, factor);
    if (!range.isNatural() || divisor >>> Integer.SIZE != 0 || !dividesBy(divisor, range.high())) {
      return Optional.empty();
    }
    return IntStream.range(1, Integer.SIZE)
        .mapToObj(few -> new Quotient(dividend, ((1L << few) + divisor - 1) / divisor, few))
        .filter(small -> (small.factor * range.high()) >>> Integer.SIZE == 0)
        .filter(small -> small.dividesBy(divisor, range.high()))
        .findFirst();
  }

  /** The factor is at least the exact one. What it has too much must never add up to a step. */
  private boolean dividesBy(long divisor, long mostDividend) {
    long excess = factor * divisor - (1L << shift);
    return (excess * mostDividend) >>> shift == 0;
  }

  /** For one that has been narrowed. */
  Value build(Builder builder, Type type) {
    return builder.resize(
        builder.op(Op.SHR_U, builder.op(Op.MUL, dividend.current(), factor), shift), type, false);
  }
}
