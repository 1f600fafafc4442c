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
      return text.substring(0, startOfName(text, at))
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
                  text.lastIndexOf('\n', text.lastIndexOf("__shared__", at)),
                  Math.max(text.lastIndexOf(';', at), text.lastIndexOf('{', at)))
              + 1;
      Matcher declarator =
          DECLARATOR.matcher(text).region(at, Math.min(text.length(), at + MAX_SPAN));
      String specifiers = text.substring(start, at);
      // The first declarator's error stands for the whole declaration.
      if (!specifiers.contains("__shared__")
          || specifiers.strip().endsWith(",")
          || !declarator.lookingAt()
          || !NAME.matcher(declarator.group()).replaceAll("").isEmpty()) {
        return text;
      }
      StringBuilder names = new StringBuilder();
      StringBuilder variables = new StringBuilder();
      for (Matcher one = NAME.matcher(declarator.group()); one.find(); ) {
        names.append("__type_" + one.group());
        variables.append(
            (" __shared__ __caraway::__unconstructed<__type_@> __room_@;"
                    + " constexpr auto& @ = __room_@.__value;")
                .replace("@", one.group(1)));
      }
      return text.substring(0, start)
          + ("typedef "
              + specifiers.replaceAll("\\b(__shared__|static)\\b", "")
              + names
              + variables)
          + text.substring(declarator.end());
    }
  },

  /** A function declared twice with different qualifiers, where nvcc takes their union. */
  HOST_AND_DEVICE("function '.*' cannot overload __(host|device)__") {
    @Override
    String apply(String text, int at) {
      return qualify(text, at, " __host__ __device__ ");
    }
  },

  /** A {@code __device__} member whose definition does not say so again. */
  DEVICE_MEMBER("out-of-line definition .*member declaration nearly matches") {
    @Override
    String apply(String text, int at) {
      return qualify(text, at, " __device__ ");
    }
  },

  /** Dynamic shared memory declared with a size, or as a single object. */
  SIZED_DYNAMIC_SHARED("__shared__ variable .* cannot be 'extern'") {
    @Override
    String apply(String text, int at) {
      Matcher name =
          SINGLE_DECLARATOR.matcher(text).region(at, Math.min(text.length(), at + MAX_SPAN));
      if (!name.lookingAt()) {
        return text;
      }
      String respelled = name.group(2) == null ? "__dynamic_@[]; auto& @ = __dynamic_@[0];" : "@[]";
      return text.substring(0, name.start(1))
          + respelled.replace("@", name.group(1))
          + text.substring(name.end());
    }
  },

  /** {@code %laneid} and the like in inline assembly, where clang wants {@code %%laneid}. */
  BARE_REGISTER("invalid % escape in inline assembly") {
    @Override
    String apply(String text, int at) {
      int start = text.lastIndexOf('%', at);
      Matcher end = END_OF_TEMPLATE.matcher(text);
      if (start < 0 || !end.find(start)) {
        return text;
      }
      return text.substring(0, start)
          + text.substring(start, end.start()).replaceAll("(?<!%)%(?=[A-Za-z_])", "%%")
          + text.substring(end.start());
    }
  },

  /** Operands of inline assembly with no comma between them. */
  UNSEPARATED_OPERANDS("expected '\\)'") {
    @Override
    String apply(String text, int at) {
      boolean isOperand = OPERAND.matcher(text).region(at, text.length()).lookingAt();
      return isOperand && text.substring(0, at).stripTrailing().endsWith(")")
          ? text.substring(0, at) + "," + text.substring(at)
          : text;
    }
  },

  /** {@code alignas} after a qualifier such as {@code __shared__}. C's spelling may stand there. */
  LATE_ALIGNMENT("an attribute list cannot appear here") {
    @Override
    String apply(String text, int at) {
      return text.startsWith("alignas", at)
          ? text.substring(0, at) + "_A" + text.substring(at + 1)
          : text;
    }
  },

  /** {@code template} before a member that is none, which nvcc ignores. */
  STRAY_TEMPLATE("following the 'template' keyword does not refer to a template") {
    @Override
    String apply(String text, int at) {
      int keyword = text.substring(0, at).stripTrailing().length() - "template".length();
      return text.startsWith("template", keyword)
          ? text.substring(0, keyword)
              + text.substring(keyword).replaceFirst("template", "        ")
          : text;
    }
  },

  /** {@code #pragma unroll} before something that is not a loop, which nvcc ignores. */
  STRAY_UNROLL("loop to follow '#pragma unroll'") {
    @Override
    String apply(String text, int at) {
      int pragma = text.lastIndexOf("unroll", at - 1);
      return pragma < 0
          ? text
          : text.substring(0, pragma) + "ignore" + text.substring(pragma + "unroll".length());
    }
  };

  private static final Pattern SINGLE_DECLARATOR =
      Pattern.compile("[^;\\[]*?(\\w++) *+(?:(\\[[^\\]\n]++])|;)");
  private static final Pattern END_OF_TEMPLATE = Pattern.compile("\"[\\s\\\\]*+:");
  private static final Pattern OPERAND = Pattern.compile("\"[=+&]*+[a-z]\"\\s*+\\(");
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

  private static String qualify(String text, int at, String qualifiers) {
    int start = startOfName(text, at);
    String before = text.substring(0, start);
    return before.endsWith(qualifiers) ? text : before + qualifiers + text.substring(start);
  }

  /** Steps back over the scopes of the name at {@code at}, such as {@code ns::Box<T, 4>::}. */
  private static int startOfName(String text, int at) {
    int start = at;
    for (int depth = 0; start > 0; start--) {
      char c = text.charAt(start - 1);
      if (c == '>' && (depth > 0 || text.startsWith("::", start))) {
        depth++;
      } else if (c == '<' && depth > 0) {
        depth--;
      } else if (depth == 0 && c != ':' && !Character.isJavaIdentifierPart(c)) {
        break;
      }
    }
    return start;
  }

  private static String lineBreaksOf(String text) {
    return text.replaceAll("[^\r\n\\\\]", "");
  }
}
