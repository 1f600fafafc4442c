package dev.caraway.translator.abi;

import java.util.Locale;

/**
 * The flags, width and precision of one {@code printf} conversion, applied as the C library does.
 */
final class Conversion {
  private boolean left;
  private boolean plus;
  private boolean space;
  private boolean alternate;
  private boolean zeros;
  private boolean precise;
  private boolean wide;
  private int narrowBits = Integer.SIZE;
  private long width;
  private long precision = -1;

  /** Takes a character that comes before the conversion's letter; false if it is not one. */
  boolean take(char c) {
    switch (c) {
      case '-' -> left = true;
      case '+' -> plus = true;
      case ' ' -> space = true;
      case '#' -> alternate = true;
      case '\'' -> {}
      case '.' -> {
        precise = true;
        precision = 0;
      }
      case 'h' -> narrowBits = Math.max(Byte.SIZE, narrowBits / 2);
      case 'L', 'j', 'l', 'q', 't', 'z' -> wide = true;
      default -> {
        if (c < '0' || c > '9') {
          return false;
        }
        takeDigit(c - '0');
      }
    }
    return true;
  }

  private void takeDigit(int digit) {
    if (precise) {
      precision = Math.min(Integer.MAX_VALUE, 10 * Math.max(precision, 0) + digit);
    } else {
      zeros |= digit == 0 && width == 0;
      width = Math.min(Integer.MAX_VALUE, 10 * width + digit);
    }
  }

  void takeStar(int value) {
    wide = false;
    if (precise) {
      precision = value;
    } else {
      left |= value < 0;
      width = Math.abs((long) value);
    }
  }

  /** What follows the letter in a record. A string starts with a byte that is 0 if it is null. */
  int argumentBytes(char letter) {
    return switch (letter) {
      case 'd', 'i', 'o', 'u', 'x', 'X' -> wide ? Long.BYTES : Integer.BYTES;
      case 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G', 'p' -> Long.BYTES;
      case 'c' -> Integer.BYTES;
      case 's' -> 1;
      default -> 0;
    };
  }

  /** About how long the text gets for the width or precision alone. */
  long leastLength(char letter) {
    return letter == 's' ? width : Math.max(width, precision);
  }

  String text(String text) {
    return pad("", text, false);
  }

  String pointer(long address) {
    return text(address == 0 ? "(nil)" : "0x" + Long.toHexString(address));
  }

  String integer(char letter, long bits) {
    boolean signed = letter == 'd' || letter == 'i';
    int unused = wide ? 0 : Long.SIZE - narrowBits;
    long value = signed ? bits << unused >> unused : bits << unused >>> unused;
    int radix = letter == 'o' ? 8 : letter == 'x' || letter == 'X' ? 16 : 10;
    String digits =
        value == 0 && precision == 0
            ? ""
            : Long.toUnsignedString(signed && value < 0 ? -value : value, radix);
    digits = "0".repeat((int) Math.max(0, precision - digits.length())) + digits;
    if (alternate && radix == 8 && !digits.startsWith("0")) {
      digits = "0" + digits;
    }
    String prefix = signed ? sign(value < 0) : alternate && radix == 16 && value != 0 ? "0x" : "";
    return inCaseOf(letter, pad(prefix, digits, zeros && precision < 0));
  }

  String floating(char letter, long bits) {
    double magnitude = Math.abs(Double.longBitsToDouble(bits));
    String sign = sign(bits < 0);
    if (!Double.isFinite(magnitude)) {
      return inCaseOf(letter, pad(sign, Double.isNaN(magnitude) ? "nan" : "inf", false));
    }
    FloatDigits digits = new FloatDigits(magnitude, alternate);
    int places = precision < 0 ? 6 : (int) precision;
    return inCaseOf(
        letter,
        switch (Character.toLowerCase(letter)) {
          case 'f' -> pad(sign, digits.fixed(places), zeros);
          case 'e' -> pad(sign, digits.scientific(places), zeros);
          case 'g' -> pad(sign, digits.general(Math.max(1, places)), zeros);
          default -> pad(sign + "0x", digits.hexadecimal((int) precision), zeros);
        });
  }

  private String sign(boolean negative) {
    return negative ? "-" : plus ? "+" : space ? " " : "";
  }

  private String pad(String prefix, String body, boolean withZeros) {
    int missing = (int) Math.max(0, width - prefix.length() - body.length());
    if (left) {
      return prefix + body + " ".repeat(missing);
    }
    return withZeros ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
  }

  private static String inCaseOf(char letter, String text) {
    return Character.isUpperCase(letter) ? text.toUpperCase(Locale.ROOT) : text;
  }
}
