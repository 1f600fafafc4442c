package dev.caraway.translator.library;

import java.math.BigInteger;
import java.util.Random;

/** An IEEE format, with a model of its rounding in integers of any size. */
record BinaryFormat(int bits, int fractionBits) {
  static final BinaryFormat HALF = new BinaryFormat(16, 10);
  static final BinaryFormat BFLOAT = new BinaryFormat(16, 7);
  static final BinaryFormat FLOAT = new BinaryFormat(32, 23);
  static final BinaryFormat DOUBLE = new BinaryFormat(64, 52);

  /** The number {@code m * 2^e}. A quotient or root has a last bit that stands for all the rest. */
  record Exact(BigInteger m, int e) {
    private static final int GUARD_BITS = 200;

    Exact plus(Exact other) {
      int low = Math.min(e, other.e);
      return new Exact(m.shiftLeft(e - low).add(other.m.shiftLeft(other.e - low)), low);
    }

    Exact times(Exact other) {
      return new Exact(m.multiply(other.m), e + other.e);
    }

    Exact over(Exact other) {
      BigInteger[] parts = m.shiftLeft(GUARD_BITS).divideAndRemainder(other.m);
      return sticky(parts, e - other.e - GUARD_BITS);
    }

    Exact root() {
      return sticky(
          m.shiftLeft(2 * GUARD_BITS + (e & 1)).sqrtAndRemainder(), (e >> 1) - GUARD_BITS);
    }

    private static Exact sticky(BigInteger[] parts, int e) {
      int rest = parts[1].signum() == 0 ? 0 : parts[0].signum();
      return new Exact(parts[0].shiftLeft(1).add(BigInteger.valueOf(rest)), e - 1);
    }
  }

  long sign() {
    return 1L << (bits - 1);
  }

  long infinity() {
    return sign() - (1L << fractionBits);
  }

  /** The exponent of the smallest subnormal. */
  private int lowest() {
    return 2 - (1 << (bits - fractionBits - 2)) - fractionBits;
  }

  boolean isFinite(long value) {
    return (value & ~sign()) < infinity();
  }

  boolean isNan(long value) {
    return (value & ~sign()) > infinity();
  }

  Exact exact(long value) {
    long magnitude = value & ~sign();
    long steps = Math.max((magnitude >> fractionBits) - 1, 0);
    long m = magnitude - (steps << fractionBits);
    return new Exact(BigInteger.valueOf(value == magnitude ? m : -m), lowest() + (int) steps);
  }

  double toDouble(long value) {
    Exact exact = exact(value);
    double size =
        isFinite(value)
            ? Math.scalb(exact.m.doubleValue(), exact.e)
            : isNan(value) ? Double.NaN : Double.POSITIVE_INFINITY;
    return Math.copySign(size, (value & sign()) == 0 ? 1 : -1);
  }

  /** A zero, an infinity or a NaN. */
  long special(double value) {
    long magnitude = value == 0 ? 0 : Double.isNaN(value) ? infinity() + 1 : infinity();
    return magnitude | (Double.doubleToLongBits(value) < 0 ? sign() : 0);
  }

  /** The modes are to nearest, toward zero, down and up. */
  long round(Exact x, int mode) {
    boolean negative = x.m.signum() < 0;
    BigInteger m = x.m.abs();
    if (m.signum() == 0) {
      return 0;
    }
    int unit = Math.max(x.e + m.bitLength() - 1 - fractionBits, lowest());
    int dropped = unit - x.e;
    long kept = m.shiftRight(dropped).longValueExact();
    boolean outward = mode == (negative ? 2 : 3);
    if (m.getLowestSetBit() < dropped) {
      boolean tie = m.getLowestSetBit() == dropped - 1;
      boolean up = mode == 0 ? m.testBit(dropped - 1) && (!tie || kept % 2 == 1) : outward;
      kept += up ? 1 : 0;
    }
    long limit = mode == 0 || outward ? infinity() : infinity() - 1;
    long steps = Math.min(unit - lowest(), (infinity() >> fractionBits) - 1);
    long magnitude = (steps << fractionBits) + kept;
    return (negative ? sign() : 0)
        | (Long.compareUnsigned(magnitude, limit) < 0 ? magnitude : limit);
  }

  /** Favours the ends of the range, exponents that meet, and long runs of equal bits. */
  long random(Random random) {
    int top = (int) (infinity() >> fractionBits);
    long exponent =
        switch (random.nextInt(8)) {
          case 0 -> random.nextInt(3);
          case 1 -> top - random.nextInt(3);
          case 2, 3 -> random.nextInt(top);
          case 4 -> top / 2 + random.nextInt(Math.min(top / 2, 70));
          default -> top / 2 - 3 + random.nextInt(7);
        };
    long fraction =
        switch (random.nextInt(6)) {
          case 0 -> 0;
          case 1 -> -1L << random.nextInt(fractionBits);
          case 2 -> 1L << random.nextInt(fractionBits);
          case 3 -> random.nextLong() << random.nextInt(fractionBits);
          default -> random.nextLong();
        };
    return (random.nextBoolean() ? sign() : 0)
        | exponent << fractionBits
        | (fraction & ((1L << fractionBits) - 1));
  }
}
