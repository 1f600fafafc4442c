package dev.caraway.translator.symbol;

import dev.caraway.translator.KernelSignature.Kind;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A type, name or value as the source spells it.
 *
 * @param right what follows a declarator, such as an array's extent
 * @param pack the members, if this is a parameter pack
 */
record Spelling(String left, String right, Kind kind, @Nullable List<Spelling> pack) {
  static Spelling of(String text) {
    return of(text, Kind.UNKNOWN);
  }

  static Spelling of(String text, Kind kind) {
    return new Spelling(text, "", kind, null);
  }

  static Spelling pack(List<Spelling> members) {
    return new Spelling(join(members), "", Kind.UNKNOWN, members);
  }

  static String join(List<Spelling> spellings) {
    return spellings.stream().map(Spelling::text).collect(Collectors.joining(", "));
  }

  String text() {
    return left + right;
  }

  /** A pointer or reference to this type. */
  Spelling indirect(String mark) {
    if (mark.startsWith("&") && left.endsWith("&")) {
      return mark.equals("&") && left.endsWith("&&")
          ? new Spelling(left.substring(0, left.length() - 1), right, kind, null)
          : this;
    }
    return right.isEmpty() || right.startsWith(")")
        ? new Spelling(left + mark, right, Kind.POINTER, null)
        : new Spelling(left + " (" + mark.strip(), ")" + right, Kind.POINTER, null);
  }

  Spelling qualified(String qualifier) {
    if (left.endsWith("&") || (left.startsWith(qualifier + " ") && kind != Kind.POINTER)) {
      return this;
    }
    return new Spelling(
        kind == Kind.POINTER ? left + " " + qualifier : qualifier + " " + left, right, kind, null);
  }
}
