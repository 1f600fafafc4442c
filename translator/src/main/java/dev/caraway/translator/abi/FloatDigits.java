package dev.caraway.translator.abi;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/**
 * A finite magnitude in {@code printf}'s notations. C rounds the exact binary value, where Java's
 * formatter rounds a short decimal one.
 *
 * @param alternate whether the point and trailing zeros always stay
 */
record FloatDigits(double magnitude, boolean alternate) {
  /** No double has a non-zero digit further from its first, or from the point. */
  private static final int MAX_DIGITS = 1074;

  private static final int FRACTION_DIGITS = 13;

  String fixed(int places) {
    int computed = Math.min(places, MAX_DIGITS);
    String digits =
        new BigDecimal(magnitude).setScale(computed, RoundingMode.HALF_EVEN).toPlainString();
    return digits + (places == 0 && alternate ? "." : "0".repeat(places - computed));
  }

  String scientific(int places) {
    BigDecimal rounded = rounded(places + 1);
    String digits = rounded.unscaledValue().toString();
    String fraction = digits.substring(1) + "0".repeat(places + 1 - digits.length());
    int exponent = exponent(rounded);
    return digits.charAt(0)
        + point(fraction)
        + (exponent < 0 ? "e-" : "e+")
        + (Math.abs(exponent) < 10 ? "0" : "")
        + Math.abs(exponent);
  }

  String general(int significant) {
    BigDecimal rounded = rounded(significant);
    int exponent = exponent(rounded);
    int shown = alternate ? significant : rounded.stripTrailingZeros().precision();
    if (exponent == significant
        && rounded.compareTo(BigDecimal.TEN.pow(exponent)) == 0
        && magnitude < rounded.doubleValue()) {
      // glibc, which formats for CUDA, drops the zeros when rounding carries into this notation.
      shown = 1;
    }
    return exponent < -4 || exponent >= significant
        ? scientific(shown - 1)
        : fixed(Math.max(0, shown - 1 - exponent));
  }

  /** With negative places, as many as the value needs. */
  String hexadecimal(int places) {
    long bits = Double.doubleToRawLongBits(magnitude);
    int biased = (int) (bits >>> 52);
    long significand = (bits & ((1L << 52) - 1)) | (biased == 0 ? 0 : 1L << 52);
    int needed = Math.max(0, FRACTION_DIGITS - Long.numberOfTrailingZeros(significand) / 4);
    int kept = places < 0 ? needed : Math.min(places, FRACTION_DIGITS);
    String digits =
        Long.toHexString(
            (long) Math.rint(Math.scalb((double) significand, 4 * (kept - FRACTION_DIGITS))));
    digits =
        "0".repeat(kept + 1 - digits.length()) + digits + "0".repeat(Math.max(0, places - kept));
    int exponent = significand == 0 ? 0 : Math.max(biased, 1) - 1023;
    return digits.charAt(0) + point(digits.substring(1)) + (exponent < 0 ? "p" : "p+") + exponent;
  }

  private BigDecimal rounded(int significant) {
    return new BigDecimal(magnitude)
        .round(new MathContext(Math.min(significant, MAX_DIGITS), RoundingMode.HALF_EVEN));
  }

  private static int exponent(BigDecimal value) {
    return value.precision() - value.scale() - 1;
  }

  private String point(String fraction) {
    return fraction.isEmpty() && !alternate ? "" : "." + fraction;
  }
}
