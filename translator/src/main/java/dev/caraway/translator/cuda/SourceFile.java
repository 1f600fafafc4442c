package dev.caraway.translator.cuda;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** One uploaded file. Its name is a relative path, such as {@code util/reduce.cuh}. */
public final class SourceFile {
  private static final int MAX_NAME_LENGTH = 255;

  private final String name;
  private final byte[] content;

  /**
   * Backslashes in the name count as slashes, and {@code ./} is dropped.
   *
   * @throws IllegalArgumentException if the name is absolute, leaves the upload or is not printable
   */
  public SourceFile(String name, byte[] content) {
    this.name = normalize(name);
    this.content = content.clone();
  }

  public static SourceFile of(String name, String text) {
    return new SourceFile(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public String name() {
    return name;
  }

  public byte[] content() {
    return content.clone();
  }

  private static String normalize(String name) {
    if (name.length() > MAX_NAME_LENGTH) {
      throw new IllegalArgumentException(
          "A file name may have at most " + MAX_NAME_LENGTH + " characters");
    }
    if (name.chars().anyMatch(c -> Character.isISOControl(c) || c == '"')) {
      throw new IllegalArgumentException("A file name may not hold quotes or control characters");
    }
    List<String> parts = new ArrayList<>(List.of(name.split("[/\\\\]", -1)));
    parts.removeIf("."::equals);
    if (parts.isEmpty() || parts.contains("") || parts.contains("..")) {
      throw new IllegalArgumentException(
          "The file name '" + name + "' must be a relative path without '..', such as util/sum.h");
    }
    return String.join("/", parts);
  }
}
