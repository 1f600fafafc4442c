package dev.caraway.translator.analysis;

import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import org.jspecify.annotations.Nullable;

/** The signed values from {@code low} to {@code high}. A BOOL is 0 or 1. */
public record Range(long low, long high) {
  public static Range of(long value) {
    return new Range(value, value);
  }

  static Range all(Type type) {
    if (type == Type.BOOL) {
      return new Range(0, 1);
    }
    return type.bits() == 0
        ? all(Type.I64)
        : new Range(-1L << (type.bits() - 1), ~(-1L << (type.bits() - 1)));
  }

  public boolean isSingle() {
    return low == high;
  }

  public boolean isNatural() {
    return low >= 0;
  }

  boolean within(Range other) {
    return low >= other.low && high <= other.high;
  }

  Range union(Range other) {
    return new Range(Math.min(low, other.low), Math.max(high, other.high));
  }

  /** Where the two have nothing in common the code cannot run, and either will do. */
  Range intersect(Range other) {
    Range common = new Range(Math.max(low, other.low), Math.min(high, other.high));
    return common.low <= common.high ? common : this;
  }

  /** The exact results, or null if they do not fit a long. */
  @Nullable Range apply(Op op, Range other) {
    try {
      return switch (op) {
        case ADD -> new Range(Math.addExact(low, other.low), Math.addExact(high, other.high));
        case SUB ->
            new Range(Math.subtractExact(low, other.high), Math.subtractExact(high, other.low));
        default -> times(other.low).union(times(other.high));
      };
    } catch (ArithmeticException overflow) {
      return null;
    }
  }

  private Range times(long factor) {
    return of(Math.multiplyExact(low, factor)).union(of(Math.multiplyExact(high, factor)));
  }
}
