package dev.caraway.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.caraway.server.support.Problem;
import io.javalin.http.Context;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Reads query parameters. */
final class Query {
  private static final int DEFAULT_PAGE = 50;
  private static final int MAX_PAGE = 500;

  private Query() {}

  /** An empty parameter counts as absent. */
  static @Nullable String text(Context context, String name) {
    String value = context.queryParam(name);
    return value == null || value.isEmpty() ? null : value;
  }

  static OptionalLong number(Context context, String name, long min, long max) {
    String text = text(context, name);
    if (text == null) {
      return OptionalLong.empty();
    }
    if (!text.matches("\\d{1,18}") || Long.parseLong(text) < min || Long.parseLong(text) > max) {
      throw Problem.invalid("'%s' must be a whole number from %d to %d.".formatted(name, min, max));
    }
    return OptionalLong.of(Long.parseLong(text));
  }

  static boolean flag(Context context, String name) {
    String text = requireNonNullElse(text(context, name), "false");
    if (!text.matches("true|false")) {
      throw Problem.invalid("'" + name + "' must be true or false.");
    }
    return text.equals("true");
  }

  static int pageSize(Context context) {
    return (int) number(context, "limit", 1, MAX_PAGE).orElse(DEFAULT_PAGE);
  }
}
