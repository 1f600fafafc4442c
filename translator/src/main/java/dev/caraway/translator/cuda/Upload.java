package dev.caraway.translator.cuda;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Position;
import dev.caraway.translator.TranslationException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A source and its headers, checked to be text with names that fit together. */
final class Upload {
  static final int MAX_FILES = 1024;
  private static final int MAX_SEARCHED_FOLDERS = 64;
  private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
  private static final Pattern INCLUDES_CCCL =
      Pattern.compile("include\\s*+[<\"](cub|cuda|nv|thrust)/");

  private final List<SourceFile> files;

  Upload(List<SourceFile> files) {
    if (files.isEmpty()) {
      throw new IllegalArgumentException("An upload needs a source file");
    }
    this.files = List.copyOf(files);
    if (files.size() > MAX_FILES) {
      throw TranslationException.tooLarge(
          start(), "an upload may have at most " + MAX_FILES + " files");
    }
    checkNames();
    files.forEach(Upload::checkIsText);
  }

  Position start() {
    return startOf(files.get(0));
  }

  List<String> names() {
    return files.stream().map(SourceFile::name).toList();
  }

  /** Searched last, as if each had been given with {@code -I}. */
  List<String> searchableFolders() {
    return Stream.concat(Stream.of(""), names().stream().flatMap(Upload::foldersAbove))
        .distinct()
        .limit(MAX_SEARCHED_FOLDERS)
        .toList();
  }

  /** On disk the files are numbered: their names exist only in the overlay. */
  void writeTo(Path folder, Overlay overlay) throws IOException {
    for (int i = 0; i < files.size(); i++) {
      SourceFile file = files.get(i);
      overlay.addFile(
          Overlay.UPLOAD + file.name(), Files.write(folder.resolve(i + ".txt"), file.content()));
    }
  }

  /** The text that clang is given: the defines, the source, then the kernels to instantiate. */
  String translationUnit(CudaOptions options) {
    StringBuilder text = new StringBuilder("#line 1 \"defines\"\n");
    options.defines().forEach((name, value) -> text.append("#define " + name + " " + value + "\n"));
    if (wantsNvccMacro()) {
      text.append("#define __NVCC__ 1\n");
    }
    text.append("#include <caraway/unit.h>\n");
    text.append("#include \"" + Overlay.UPLOAD + files.get(0).name() + "\"\n");
    text.append("#line 1 \"instantiate\"\n");
    for (String kernel : options.instantiate()) {
      text.append("__CARAWAY_INSTANTIATE(" + kernel + ")\n");
    }
    return text.toString();
  }

  /** The upload with the rewrites applied, unless that changes nothing. */
  Optional<Upload> rewritten(Map<Position, Rewrite> rewrites) {
    List<SourceFile> result = files.stream().map(file -> rewritten(file, rewrites)).toList();
    return result.equals(files) ? Optional.empty() : Optional.of(new Upload(result));
  }

  private static SourceFile rewritten(SourceFile file, Map<Position, Rewrite> rewrites) {
    // From the end, so that the places still to come do not move.
    List<Position> places =
        rewrites.keySet().stream()
            .filter(place -> place.file().equals(file.name()))
            .sorted(
                Comparator.comparingInt(Position::line)
                    .thenComparingInt(Position::column)
                    .reversed())
            .toList();
    String original = bytesAsText(file);
    String text = original;
    for (Position place : places) {
      int at = offsetOf(place, original);
      if (at >= 0
          && at < Math.min(original.length(), text.length())
          && text.regionMatches(0, original, 0, at + 1)) {
        text = requireNonNull(rewrites.get(place)).apply(text, at);
      }
    }
    return text.equals(original)
        ? file
        : new SourceFile(file.name(), text.getBytes(StandardCharsets.ISO_8859_1));
  }

  private static int offsetOf(Position place, String text) {
    Matcher lineEnd = LINE_END.matcher(text);
    int start = 0;
    for (int line = 1; line < place.line() && lineEnd.find(); line++) {
      start = lineEnd.end();
    }
    return start + place.column() - 1;
  }

  /** One character a byte, as clang counts columns. */
  private static String bytesAsText(SourceFile file) {
    return new String(file.content(), StandardCharsets.ISO_8859_1);
  }

  /** Programs test this macro to mean "compiled as CUDA", but CCCL takes it at its word. */
  private boolean wantsNvccMacro() {
    List<String> texts = files.stream().map(Upload::bytesAsText).toList();
    return texts.stream().anyMatch(text -> text.contains("__NVCC__"))
        && texts.stream().noneMatch(text -> INCLUDES_CCCL.matcher(text).find());
  }

  private void checkNames() {
    Set<String> taken =
        names().stream()
            .flatMap(Upload::foldersAbove)
            .collect(Collectors.toCollection(HashSet::new));
    for (SourceFile file : files) {
      if (!taken.add(file.name())) {
        throw TranslationException.malformed(
            startOf(file), "the upload has another file or a folder of this name");
      }
    }
  }

  private static Stream<String> foldersAbove(String name) {
    return IntStream.range(0, name.length())
        .filter(i -> name.charAt(i) == '/')
        .mapToObj(i -> name.substring(0, i));
  }

  private static void checkIsText(SourceFile file) {
    byte[] content = file.content();
    for (int i = 1; i < content.length; i++) {
      // Trailing NULs are harmless: they come from writing out a C string.
      if (content[i - 1] == 0 && content[i] != 0) {
        throw TranslationException.malformed(
            startOf(file),
            "the file holds NUL bytes, so it is UTF-16 or binary: save source as UTF-8");
      }
    }
  }

  private static Position startOf(SourceFile file) {
    return new Position(file.name(), 1, 1);
  }
}
