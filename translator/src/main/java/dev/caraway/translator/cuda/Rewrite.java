package dev.caraway.translator.cuda;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Something that nvcc accepts, clang refuses and no flag allows. The source is respelled at the
 * place of clang's error, with every line kept where it was, and compiled again.
 */
enum Rewrite {
  /** A launch from device code, which must refuse only the kernels that reach it. */
  DEVICE_LAUNCH("(call|reference) to __global__ function .*(from|in) __(global|device|host)") {
    @Override
    String apply(String text, int at) {
      Matcher launch = LAUNCH.matcher(text).region(at, Math.min(text.length(), at + MAX_SPAN));
      if (!launch.lookingAt()) {
        return text;
      }
      int start = at;
      while (start > 0 && isPartOfName(text.charAt(start - 1))) {
        start--;
      }
      return text.substring(0, start)
          + (" (__caraway::__device_launch("
              + lineBreaksOf(launch.group(1))
              + launch.group(2)
              + "))")
          + text.substring(launch.end());
    }
  },

  /** A {@code __shared__} variable with a constructor, which nvcc does not run. */
  SHARED_OBJECT("initialization is not supported for __shared__ variables") {
    @Override
    String apply(String text, int at) {
      int start =
          Math.max(
                  text.lastIndexOf('\n', at),
                  Math.max(text.lastIndexOf(';', at), text.lastIndexOf('{', at)))
              + 1;
      Matcher declarator =
          DECLARATOR.matcher(text).region(at, Math.min(text.length(), at + MAX_SPAN));
      String specifiers = text.substring(start, at);
      // The first declarator's error stands for the whole declaration.
      if (!specifiers.contains("__shared__")
          || specifiers.strip().endsWith(",")
          || !declarator.lookingAt()) {
        return text;
      }
      StringBuilder names = new StringBuilder();
      StringBuilder variables = new StringBuilder();
      for (Matcher one = NAME.matcher(declarator.group()); one.find(); ) {
        names.append("__type_" + one.group());
        variables.append(
            " __shared__ __caraway::__storage<__type_@> __room_@; auto& @ = __room_@.__get();"
                .replace("@", one.group(1)));
      }
      return text.substring(0, start)
          + ("typedef "
              + specifiers.replaceAll("\\b(__shared__|static)\\b", "")
              + names
              + variables)
          + text.substring(declarator.end());
    }
  };

  private static final int MAX_SPAN = 2000;
  private static final Pattern LAUNCH = Pattern.compile("([^;]*?)<<<([^;]*?)>>>(?=\\s*\\()");
  private static final Pattern NAME =
      Pattern.compile("(\\w++)\\s*+(?:\\[[^\\]]*+]\\s*+)*+[,;]\\s*+");
  private static final Pattern DECLARATOR = Pattern.compile("[^;={]*+;");

  private final String cause;

  Rewrite(String cause) {
    this.cause = cause;
  }

  /** The text with the construct at offset {@code at} respelled, or unchanged if it cannot be. */
  abstract String apply(String text, int at);

  static Optional<Rewrite> forMessage(String message) {
    return Stream.of(values())
        .filter(rewrite -> Pattern.compile(rewrite.cause).matcher(message).find())
        .findFirst();
  }

  private static boolean isPartOfName(char c) {
    return Character.isJavaIdentifierPart(c) || c == ':';
  }

  private static String lineBreaksOf(String text) {
    return text.replaceAll("[^\r\n]", "");
  }
}
