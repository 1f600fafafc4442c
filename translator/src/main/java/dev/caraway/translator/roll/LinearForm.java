package dev.caraway.translator.roll;

import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * An integer as a constant plus multiples of other values, wrapping as its type does. Compilers
 * spell the addresses of unrolled turns in many ways, and this form hides the difference.
 */
record LinearForm(Map<Value, Long> factors, long constant) {
  private static final int MAX_TERMS = 8;
  private static final int MAX_DEPTH = 200;

  /** How far to look for bits that are known to be zero. */
  private static final int BIT_DEPTH = 6;

  static LinearForm of(Value value, Map<Value, LinearForm> known) {
    return of(value, known, MAX_DEPTH);
  }

  long factorOf(Value value) {
    return factors.getOrDefault(value, 0L);
  }

  private static LinearForm of(Value value, Map<Value, LinearForm> known, int depth) {
    LinearForm form = known.get(value);
    if (form == null) {
      form = depth == 0 ? just(value) : derive(value, known, depth - 1);
      form = form.factors.size() > MAX_TERMS ? just(value) : form;
      known.put(value, form);
    }
    return form;
  }

  private static LinearForm just(Value value) {
    return new LinearForm(Map.of(value, 1L), 0);
  }

  private static LinearForm derive(Value value, Map<Value, LinearForm> known, int depth) {
    Op op = value.op();
    Type type = value.type();
    if (op == Op.CONSTANT) {
      return new LinearForm(Map.of(), value.immediate());
    } else if (op == Op.ADD || op == Op.SUB || (op == Op.OR && joinsDistinctBits(value))) {
      return of(value.operand(0), known, depth)
          .plus(of(value.operand(1), known, depth), op == Op.SUB ? -1 : 1, type);
    } else if ((op == Op.MUL || op == Op.SHL) && value.operand(1).isConstant()) {
      long number = value.operand(1).immediate();
      return new LinearForm(Map.of(), 0)
          .plus(
              of(value.operand(0), known, depth),
              op == Op.MUL ? number : 1L << (number % type.bits()),
              type);
    }
    return just(value);
  }

  private LinearForm plus(LinearForm other, long times, Type type) {
    Map<Value, Long> sum = new LinkedHashMap<>(factors);
    other.factors.forEach(
        (value, factor) -> sum.put(value, (factorOf(value) + times * factor) & type.mask()));
    sum.values().removeIf(factor -> factor == 0);
    return new LinearForm(sum, (constant + times * other.constant) & type.mask());
  }

  private static boolean joinsDistinctBits(Value or) {
    return (possibleBits(or.operand(0), BIT_DEPTH) & possibleBits(or.operand(1), BIT_DEPTH)) == 0;
  }

  private static long possibleBits(Value value, int depth) {
    long all = value.type().mask();
    if (value.isConstant() || depth == 0 || value.operandCount() == 0 || !value.op().isPure()) {
      return value.isConstant() ? value.immediate() : all;
    }
    long first = possibleBits(value.operand(0), depth - 1);
    Value last = value.operand(value.operandCount() - 1);
    long second = value.operandCount() == 2 ? possibleBits(last, depth - 1) : 0;
    int zeros = Long.numberOfTrailingZeros(first) + Long.numberOfTrailingZeros(second);
    return all
        & switch (value.op()) {
          case AND -> first & second;
          case OR, XOR -> first | second;
          case ADD -> (first & second) == 0 ? first | second : -Long.lowestOneBit(first | second);
          case MUL -> zeros < Long.SIZE ? -1L << zeros : 0;
          case SHL -> last.isConstant() ? first << (second % value.type().bits()) : all;
          case SHR_U -> last.isConstant() ? first >>> (second % value.type().bits()) : all;
          case ZERO_EXTEND, TRUNCATE -> first;
          case SIGN_EXTEND -> last.type().signExtend(first);
          default -> all;
        };
  }
}
