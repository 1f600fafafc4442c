package dev.caraway.translator.ptx;

import dev.caraway.translator.Position;
import dev.caraway.translator.TranslationException;

/** Evaluates constant expressions, which have C's operators and 64 bits. */
final class ExpressionParser {
  static final String WARP_SIZE = "WARP_SZ";

  private final Lexer in;
  private int depth;

  ExpressionParser(Lexer in) {
    this.in = in;
  }

  Constant parse() {
    return conditional(binary(unary(), 1));
  }

  /** Goes on with an expression whose first term the caller has read. */
  Constant parseAfter(Constant first) {
    return conditional(binary(first, 1));
  }

  long integer() {
    return integer(parse());
  }

  /** An integer literal that lies in a range, where an operator could not follow. */
  long literal(long min, long max, String what) {
    Position position = in.position();
    Constant value = number();
    if (!value.isInteger() || value.bits() < min || value.bits() > max) {
      throw TranslationException.malformed(position, what + " must be from " + min + " to " + max);
    }
    return value.bits();
  }

  /** The bytes that a {@code +n} or {@code -n} after an address adds, if there is one. */
  long offset() {
    return in.is('+') || in.is('-') ? integer() : 0;
  }

  Constant number() {
    if (in.kind() != Lexer.Kind.NUMBER) {
      throw in.expected("a number");
    }
    try {
      Constant value = Constant.parse(in.text());
      in.advance();
      return value;
    } catch (NumberFormatException e) {
      throw in.error(Lexer.quote(in.text()) + " is not a number of at most 64 bits");
    }
  }

  Constant unary() {
    if (in.kind() == Lexer.Kind.NUMBER) {
      return number();
    }
    if (in.accept(WARP_SIZE)) {
      return new Constant(Constant.Kind.SIGNED, 32);
    }
    char operator = in.symbol();
    if ("+-!~(".indexOf(operator) < 0) {
      throw in.expected("a value");
    }
    descend();
    in.advance();
    Constant value = operator == '(' ? parenthesized() : apply(operator, unary());
    depth--;
    return value;
  }

  Constant apply(char operator, Constant operand) {
    return switch (operator) {
      case '-' -> operand.negated();
      case '!' -> Constant.of(integer(operand) == 0);
      case '~' -> new Constant(Constant.Kind.UNSIGNED, ~integer(operand));
      default -> operand;
    };
  }

  private Constant parenthesized() {
    boolean signed = in.accept(".s64");
    if (signed || in.accept(".u64")) {
      in.expect(')');
      return new Constant(signed ? Constant.Kind.SIGNED : Constant.Kind.UNSIGNED, integer(unary()));
    }
    Constant value = parse();
    in.expect(')');
    return value;
  }

  private Constant conditional(Constant condition) {
    if (!in.accept('?')) {
      return condition;
    }
    descend();
    Constant ifTrue = parse();
    in.expect(':');
    Constant ifFalse = parse();
    depth--;
    return integer(condition) != 0 ? ifTrue : ifFalse;
  }

  private Constant binary(Constant first, int minPrecedence) {
    Constant left = first;
    for (int precedence = precedence(); precedence >= minPrecedence; precedence = precedence()) {
      String operator = in.text();
      in.advance();
      Constant right = binary(unary(), precedence + 1);
      left =
          left.isInteger() && right.isInteger()
              ? integerResult(operator, left, right)
              : floatResult(operator, left.asDouble(), right.asDouble());
    }
    return left;
  }

  /** How tightly the current token binds; 0 if it is not a binary operator. */
  private int precedence() {
    if (in.kind() != Lexer.Kind.PUNCTUATION || in.is(',') || in.is(';') || in.is(']')) {
      return 0;
    }
    return switch (in.text()) {
      case "*", "/", "%" -> 10;
      case "+", "-" -> 9;
      case "<<", ">>" -> 8;
      case "<", ">", "<=", ">=" -> 7;
      case "==", "!=" -> 6;
      case "&" -> 5;
      case "^" -> 4;
      case "|" -> 3;
      case "&&" -> 2;
      case "||" -> 1;
      default -> 0;
    };
  }

  private Constant integerResult(String operator, Constant left, Constant right) {
    long a = left.bits();
    long b = right.bits();
    boolean signed = left.kind() == Constant.Kind.SIGNED && right.kind() == Constant.Kind.SIGNED;
    Constant.Kind common = signed ? Constant.Kind.SIGNED : Constant.Kind.UNSIGNED;
    int order = signed ? Long.compare(a, b) : Long.compareUnsigned(a, b);
    if (b == 0 && (operator.equals("/") || operator.equals("%"))) {
      throw in.error("a constant is divided by zero");
    }
    return switch (operator) {
      case "*" -> new Constant(common, a * b);
      case "/" -> new Constant(common, signed ? a / b : Long.divideUnsigned(a, b));
      case "%" -> new Constant(Constant.Kind.UNSIGNED, Long.remainderUnsigned(a, b));
      case "+" -> new Constant(common, a + b);
      case "-" -> new Constant(common, a - b);
      case "<<" -> new Constant(left.kind(), a << b);
      case ">>" ->
          new Constant(left.kind(), left.kind() == Constant.Kind.SIGNED ? a >> b : a >>> b);
      case "&" -> new Constant(common, a & b);
      case "^" -> new Constant(common, a ^ b);
      case "|" -> new Constant(common, a | b);
      case "&&" -> Constant.of(a != 0 && b != 0);
      case "||" -> Constant.of(a != 0 || b != 0);
      default -> comparison(operator, order, 0);
    };
  }

  private Constant floatResult(String operator, double a, double b) {
    return switch (operator) {
      case "*" -> Constant.of(a * b);
      case "/" -> Constant.of(a / b);
      case "+" -> Constant.of(a + b);
      case "-" -> Constant.of(a - b);
      default -> comparison(operator, a, b);
    };
  }

  private Constant comparison(String operator, double a, double b) {
    return Constant.of(
        switch (operator) {
          case "<" -> a < b;
          case ">" -> a > b;
          case "<=" -> a <= b;
          case ">=" -> a >= b;
          case "==" -> a == b;
          case "!=" -> a != b;
          default -> throw in.error("the operator " + operator + " needs integers");
        });
  }

  private long integer(Constant value) {
    if (!value.isInteger()) {
      throw in.error("an integer is needed here, not a floating-point number");
    }
    return value.bits();
  }

  private void descend() {
    in.limit(++depth, PtxLimits.NESTING, "levels in a constant expression");
  }
}
