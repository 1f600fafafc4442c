package dev.caraway.translator.symbol;

import dev.caraway.translator.symbol.Speller.Part;
import dev.caraway.translator.symbol.Speller.Unreadable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A cursor over a mangled symbol, with the parts that later text may refer back to. */
final class Mangled {
  private final String text;
  private final List<Part> substitutions = new ArrayList<>();
  private int at;
  private int depth;

  Mangled(String text) {
    this.text = text;
  }

  char peek() {
    return peek(0);
  }

  char peek(int ahead) {
    return at + ahead < text.length() ? text.charAt(at + ahead) : 0;
  }

  boolean atDigit() {
    return peek() >= '0' && peek() <= '9';
  }

  boolean at(String prefix) {
    return text.startsWith(prefix, at);
  }

  boolean accept(String prefix) {
    boolean found = at(prefix);
    at += found ? prefix.length() : 0;
    return found;
  }

  void expect(String prefix) {
    if (!accept(prefix)) {
      throw new Unreadable();
    }
  }

  String take(int length) {
    if (length > text.length() - at) {
      throw new Unreadable();
    }
    at += length;
    return text.substring(at - length, at);
  }

  /** Consumes the text before a terminator, and the terminator. */
  String until(char terminator) {
    int end = text.indexOf(terminator, at);
    String taken = take(end < 0 ? Integer.MAX_VALUE : end - at);
    at++;
    return taken;
  }

  /** A name that follows its length. */
  String identifier() {
    int length = 0;
    while (atDigit() && length <= text.length()) {
      length = 10 * length + text.charAt(at++) - '0';
    }
    if (length == 0) {
      throw new Unreadable();
    }
    return take(length);
  }

  /** An index that ends in an underscore: 0 if it has no digits, otherwise one more than them. */
  int index(int radix) {
    String digits = until('_');
    if (digits.length() > 5
        || digits.chars().anyMatch(digit -> Character.digit(digit, radix) < 0)) {
      throw new Unreadable();
    }
    return digits.isEmpty() ? 0 : Integer.parseInt(digits, radix) + 1;
  }

  Part remember(Part part) {
    substitutions.add(part);
    return part;
  }

  Part recall(int index) {
    if (index >= substitutions.size()) {
      throw new Unreadable();
    }
    return substitutions.get(index);
  }

  /** Parses something that can nest. */
  <T> T nested(Supplier<T> parser) {
    if (++depth > Speller.MAX_DEPTH) {
      throw new Unreadable();
    }
    T result = parser.get();
    depth--;
    return result;
  }

  /** Parses a list that ends in {@code E}. */
  List<Part> list(Supplier<Part> element) {
    List<Part> parts = new ArrayList<>();
    while (!accept("E")) {
      parts.add(nested(element));
    }
    return parts;
  }
}
