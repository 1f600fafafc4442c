package dev.caraway.server.support;

import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte counts as people write them, such as {@code 64MiB}. */
public final class Sizes {
  private static final String PREFIXES = "KMGT";
  private static final Pattern SIZE = Pattern.compile("(\\d+) ?(?:([KMGT])(?:I?B)?|B)?");

  private Sizes() {}

  /**
   * Reads a number with an optional binary unit.
   *
   * @throws IllegalArgumentException if it is not one
   */
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    if (size.matches()) {
      int shift = size.group(2) == null ? 0 : 10 * (PREFIXES.indexOf(size.group(2)) + 1);
      BigInteger bytes = new BigInteger(size.group(1)).shiftLeft(shift);
      if (bytes.bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new IllegalArgumentException("'" + text + "' is not a size such as 512MiB or 4GiB");
  }

  /** Uses the largest unit that loses nothing. */
  public static String describe(long bytes) {
    int steps = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, 4);
    return steps == 0
        ? bytes + " bytes"
        : (bytes >> (10 * steps)) + " " + PREFIXES.charAt(steps - 1) + "iB";
  }
}
