package dev.caraway.translator.symbol;

import dev.caraway.translator.KernelSignature.Kind;
import org.jspecify.annotations.Nullable;

/** The codes of C++'s fundamental types. */
final class BuiltinTypes {
  private BuiltinTypes() {}

  /** Consumes a fundamental type, if one is next. */
  static @Nullable Spelling read(Mangled in) {
    if (in.accept("DF16_")) {
      return Spelling.of("_Float16", Kind.FLOAT);
    }
    String code = in.peek() == 'D' ? "D" + in.peek(1) : String.valueOf(in.peek());
    Spelling type =
        switch (code) {
          case "v" -> Spelling.of("void");
          case "b" -> Spelling.of("bool", Kind.BOOL);
          case "c" -> Spelling.of("char", Kind.INTEGER);
          case "w" -> Spelling.of("wchar_t", Kind.INTEGER);
          case "a" -> Spelling.of("signed char", Kind.SIGNED);
          case "s" -> Spelling.of("short", Kind.SIGNED);
          case "i" -> Spelling.of("int", Kind.SIGNED);
          case "l" -> Spelling.of("long", Kind.SIGNED);
          case "x" -> Spelling.of("long long", Kind.SIGNED);
          case "h" -> Spelling.of("unsigned char", Kind.UNSIGNED);
          case "t" -> Spelling.of("unsigned short", Kind.UNSIGNED);
          case "j" -> Spelling.of("unsigned int", Kind.UNSIGNED);
          case "m" -> Spelling.of("unsigned long", Kind.UNSIGNED);
          case "y" -> Spelling.of("unsigned long long", Kind.UNSIGNED);
          case "Du" -> Spelling.of("char8_t", Kind.UNSIGNED);
          case "Ds" -> Spelling.of("char16_t", Kind.UNSIGNED);
          case "Di" -> Spelling.of("char32_t", Kind.UNSIGNED);
          case "f" -> Spelling.of("float", Kind.FLOAT);
          case "d" -> Spelling.of("double", Kind.FLOAT);
          case "Dh" -> Spelling.of("__fp16", Kind.FLOAT);
          case "e" -> Spelling.of("long double");
          case "g" -> Spelling.of("__float128");
          case "n" -> Spelling.of("__int128");
          case "o" -> Spelling.of("unsigned __int128");
          case "z" -> Spelling.of("...");
          case "Da" -> Spelling.of("auto");
          case "Dn" -> Spelling.of("decltype(nullptr)", Kind.POINTER);
          default -> null;
        };
    if (type != null) {
      in.expect(code);
    }
    return type;
  }
}
