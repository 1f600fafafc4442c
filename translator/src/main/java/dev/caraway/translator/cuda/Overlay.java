package dev.caraway.translator.cuda;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The whole file system as clang sees it: a path that is not added here does not exist. */
final class Overlay {
  static final String ROOT = "/caraway/";
  static final String UPLOAD = ROOT + "upload/";
  static final String HEADERS = ROOT + "include/";
  static final String PRELUDE = HEADERS + "caraway/prelude.h";
  static final String PRECOMPILED_PRELUDE = ROOT + "prelude.pch";
  static final String FILE_NAME = "overlay.json";

  private final List<String> roots = new ArrayList<>();
  private final List<String> searchPath = new ArrayList<>();

  Overlay(Path headers, Clang clang) {
    searchable("include", headers);
    for (int i = 0; i < clang.systemIncludes().size(); i++) {
      searchable("system/" + i, clang.systemIncludes().get(i));
    }
  }

  void addLibraries(List<Path> folders) {
    for (int i = 0; i < folders.size(); i++) {
      searchable("library/" + i, folders.get(i));
    }
  }

  void addFile(String name, Path real) {
    add("file", name, real);
  }

  /** The folders that {@code #include <…>} searches, in order. */
  List<String> searchPath() {
    return List.copyOf(searchPath);
  }

  void writeTo(Path folder) throws IOException {
    Files.writeString(
        folder.resolve(FILE_NAME),
        """
        {"version": 0, "use-external-names": false, "case-sensitive": true,
         "redirecting-with": "redirect-only", "roots": [%s]}
        """
            .formatted(String.join(",\n", roots)));
  }

  private void searchable(String name, Path real) {
    add("directory-remap", ROOT + name, real);
    searchPath.add(ROOT + name);
  }

  private void add(String type, String name, Path real) {
    roots.add(
        "{\"type\": \"%s\", \"name\": %s, \"external-contents\": %s}"
            .formatted(type, quote(name), quote(real.toString())));
  }

  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
