package dev.caraway.executor.job;

import java.math.BigDecimal;
import java.math.BigInteger;

/** Decimal text to bits, with no detour through a narrower type. */
final class Numbers {
  private static final int MAX_DIGITS = 20;
  private static final int HALF_INFINITY = 0x7c00;

  private Numbers() {}

  static long parseInteger(String text, ElementType type) {
    int bits = 8 * type.bytes();
    long small = smallNatural(text);
    if (small >= 0 && small >> (bits - 1) == 0) {
      return small;
    }
    BigInteger value = wholeNumber(text);
    boolean fits =
        type.isSigned()
            ? value.bitLength() < bits
            : value.signum() >= 0 && value.bitLength() <= bits;
    if (!fits) {
      throw new NumberFormatException(text);
    }
    return value.longValue();
  }

  /** The usual case, quickly: a few digits and nothing else. Otherwise -1. */
  private static long smallNatural(String text) {
    long value = text.isEmpty() || text.length() > 18 ? -1 : 0;
    for (int i = 0; i < text.length() && value >= 0; i++) {
      char digit = text.charAt(i);
      value = digit >= '0' && digit <= '9' ? 10 * value + (digit - '0') : -1;
    }
    return value;
  }

  private static BigInteger wholeNumber(String text) {
    if (text.length() > 1000) {
      throw new NumberFormatException("too long");
    }
    BigDecimal value = new BigDecimal(text);
    if (value.scale() != 0) {
      value = value.stripTrailingZeros();
      if (value.scale() > 0 || value.scale() < -MAX_DIGITS) {
        throw new NumberFormatException(text);
      }
    }
    return value.toBigInteger();
  }

  static long parseFloat(String text, int bytes) {
    boolean named = text.equals("NaN") || text.equals("Infinity") || text.equals("-Infinity");
    if (!named && (text.isEmpty() || !Character.isDigit(text.charAt(text.length() - 1)))) {
      throw new NumberFormatException(text);
    }
    long bits;
    boolean infinite;
    if (bytes == 4) {
      float value = Float.parseFloat(text);
      bits = Float.floatToRawIntBits(value);
      infinite = Float.isInfinite(value);
    } else {
      double value = Double.parseDouble(text);
      bits = bytes == 8 ? Double.doubleToRawLongBits(value) : doubleToHalf(value);
      infinite = bytes == 8 ? Double.isInfinite(value) : (bits & 0x7fff) == HALF_INFINITY;
    }
    if (infinite && !named) {
      throw new NumberFormatException(text);
    }
    return bits;
  }

  private static int doubleToHalf(double value) {
    if (Double.isNaN(value)) {
      return 0x7e00;
    }
    int sign = Double.doubleToRawLongBits(value) < 0 ? 0x8000 : 0;
    int exponent = Math.max(Math.getExponent(value), -14);
    if (exponent > 15) {
      return sign | HALF_INFINITY;
    }
    // The significand keeps its leading bit, which carries into the exponent field.
    int significand = (int) Math.rint(Math.scalb(Math.abs(value), 10 - exponent));
    return sign | (((exponent + 14) << 10) + significand);
  }

  static float halfToFloat(int bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    float magnitude =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 31 -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (fraction | 1024), exponent - 25);
        };
    return (bits & 0x8000) == 0 ? magnitude : -magnitude;
  }
}
