package dev.caraway.translator.emit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The OpenCL C files that serve generated code, each written out for an address space. */
final class SupportCode {
  private static final Map<String, String> LOADED = new ConcurrentHashMap<>();

  private SupportCode() {}

  static String load(String name, String space) {
    return LOADED.computeIfAbsent(name + " " + space, unused -> read(name).replace("SPACE", space));
  }

  private static String read(String name) {
    try (InputStream in =
        requireNonNull(SupportCode.class.getResourceAsStream(name + ".cl"), name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
