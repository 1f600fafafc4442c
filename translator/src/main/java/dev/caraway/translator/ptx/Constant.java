package dev.caraway.translator.ptx;

import java.util.regex.Pattern;

/** The value of a constant expression. */
record Constant(Kind kind, long bits) {
  private static final Pattern DECIMAL_FLOAT =
      Pattern.compile("(\\d++\\.?+\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

  /** The types that PTX computes constants in. A single is only ever a literal. */
  enum Kind {
    SIGNED,
    UNSIGNED,
    SINGLE,
    DOUBLE
  }

  static Constant of(boolean truth) {
    return new Constant(Kind.SIGNED, truth ? 1 : 0);
  }

  static Constant of(double value) {
    return new Constant(Kind.DOUBLE, Double.doubleToRawLongBits(value));
  }

  /**
   * The value of a number token.
   *
   * @throws NumberFormatException if it is malformed or needs more than 64 bits
   */
  static Constant parse(String token) {
    char prefix =
        token.length() > 1 && token.charAt(0) == '0' ? Character.toLowerCase(token.charAt(1)) : ' ';
    if (prefix == 'f' || prefix == 'd') {
      if (token.length() != (prefix == 'f' ? 10 : 18)) {
        throw new NumberFormatException(token);
      }
      return new Constant(
          prefix == 'f' ? Kind.SINGLE : Kind.DOUBLE,
          Long.parseUnsignedLong(token, 2, token.length(), 16));
    }
    if (prefix != 'x'
        && (token.indexOf('.') >= 0 || token.indexOf('e') >= 0 || token.indexOf('E') >= 0)) {
      if (!DECIMAL_FLOAT.matcher(token).matches()) {
        throw new NumberFormatException(token);
      }
      return of(Double.parseDouble(token));
    }
    boolean suffix = token.endsWith("U");
    int radix = prefix == 'x' ? 16 : prefix == 'b' ? 2 : token.charAt(0) == '0' ? 8 : 10;
    int first = radix == 16 || radix == 2 ? 2 : 0;
    long value = Long.parseUnsignedLong(token, first, token.length() - (suffix ? 1 : 0), radix);
    return new Constant(suffix || value < 0 ? Kind.UNSIGNED : Kind.SIGNED, value);
  }

  boolean isInteger() {
    return kind == Kind.SIGNED || kind == Kind.UNSIGNED;
  }

  double asDouble() {
    return switch (kind) {
      case SIGNED -> (double) bits;
      case UNSIGNED -> Double.parseDouble(Long.toUnsignedString(bits));
      case SINGLE -> Float.intBitsToFloat((int) bits);
      case DOUBLE -> Double.longBitsToDouble(bits);
    };
  }

  Constant negated() {
    return new Constant(kind, isInteger() ? -bits : bits ^ 1L << (kind == Kind.SINGLE ? 31 : 63));
  }

  Operand toOperand() {
    return isInteger()
        ? new Operand.IntegerLiteral(bits)
        : new Operand.FloatLiteral(bits, kind == Kind.SINGLE);
  }
}
