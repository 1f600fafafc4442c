package dev.caraway.translator.symbol;

import dev.caraway.translator.KernelSignature;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How the source spells a symbol.
 *
 * @param name qualified, with template arguments and without parameters
 * @param shortName the name without its scopes
 * @param parameters null for a variable, and where the symbol does not tell
 */
public record SourceName(String name, String shortName, @Nullable List<Parameter> parameters) {
  private static final Pattern COMPILER_MADE =
      Pattern.compile(
          "\\$str.*|_\\$_str.*|__(unnamed_|const_\\$|cudart_|PRETTY_FUNCTION__|func__).*|_Z(T[VTISC]|GV).*");

  /** A parameter's type, such as {@code const float*}. */
  public record Parameter(String type, KernelSignature.Kind kind) {}

  /** A symbol that is not mangled, or not understood, is its own name. */
  public static SourceName of(String symbol) {
    return new SourceName(symbol, symbol, null);
  }

  /** Whether a variable is a string literal, a virtual table or the like. */
  public static boolean isCompilerMade(String symbol) {
    return COMPILER_MADE.matcher(symbol).matches();
  }

  /** A form in which the different spellings of a name are equal. */
  public static String canonical(String name) {
    return name.replace(" ", "");
  }

  /** The name with its parameter list, where that is known. */
  public String declaration() {
    return parameters == null
        ? name
        : parameters.stream()
            .map(Parameter::type)
            .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
