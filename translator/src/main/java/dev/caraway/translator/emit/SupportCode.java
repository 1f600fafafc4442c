package dev.caraway.translator.emit;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The OpenCL C files that serve generated code, each written out for an address space. */
final class SupportCode {
  private static final Map<String, String> LOADED = new ConcurrentHashMap<>();

  private SupportCode() {}

  static String load(String name, String space) {
    return LOADED.computeIfAbsent(name + " " + space, unused -> read(name).replace("SPACE", space));
  }

  /** The function that picks one of these slabs. */
  static String forSlabs(List<String> names) {
    return load("slabs", "global")
        .replace("PARAMETERS", "__global uchar *" + String.join(", __global uchar *", names))
        .replace("CHOICE", choice(names))
        .replace("ARGUMENTS", String.join(", ", names));
  }

  /** Picks by the bits of {@code n}, since an array of pointers would not stay in registers. */
  private static String choice(List<String> names) {
    if (names.size() == 1) {
      return names.get(0);
    }
    int bit = Integer.highestOneBit(names.size() - 1);
    return "(n & %s ? %s : %s)"
        .formatted(bit, choice(names.subList(bit, names.size())), choice(names.subList(0, bit)));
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
