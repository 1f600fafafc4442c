package dev.caraway.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call, described so that it can be sent more than once. It belongs to one thread. */
final class Request {
  final String method;
  final @Nullable Body body;
  final Map<String, String> headers = new LinkedHashMap<>();
  String target;
  boolean safeToRepeat;
  boolean once;

  private Request(String method, String path, @Nullable Body body) {
    this.method = method;
    this.body = body;
    target = path;
    safeToRepeat = !method.equals("POST");
  }

  static Request get(String path) {
    return new Request("GET", path, null);
  }

  static Request delete(String path) {
    return new Request("DELETE", path, null);
  }

  static Request post(String path, Body body) {
    return new Request("POST", path, body);
  }

  static Request put(String path, Body body) {
    return new Request("PUT", path, body);
  }

  static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  Request query(String name, @Nullable String value) {
    if (value != null) {
      target += (target.contains("?") ? "&" : "?") + name + "=" + escape(value);
    }
    return this;
  }

  Request header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  Request safeToRepeat() {
    safeToRepeat = true;
    return this;
  }

  Request once() {
    once = true;
    return this;
  }
}
