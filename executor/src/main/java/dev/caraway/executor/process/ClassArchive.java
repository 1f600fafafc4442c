package dev.caraway.executor.process;

import static java.util.Objects.requireNonNull;

import dev.caraway.cache.BlobCache;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;

/** The workers' classes, parsed once and then mapped by each. The JVM can archive only jars. */
final class ClassArchive {
  /** Making the archive costs about what this many starts save. */
  private static final int WORTHWHILE_STARTS = 10;

  private final Path file;
  private final boolean possible;
  private final AtomicInteger startsWithout = new AtomicInteger();

  ClassArchive(Path folder, Path java, List<Path> classPath) {
    List<String> identity = new ArrayList<>(List.of(java.toString(), Runtime.version().toString()));
    classPath.forEach(entry -> identity.add(entry + " " + entry.toFile().lastModified()));
    file = folder.resolve(BlobCache.key(identity.toArray(String[]::new)).substring(0, 16) + ".jsa");
    possible = classPath.stream().allMatch(Files::isRegularFile);
  }

  /** What a worker is started with. The JVM ignores an archive that does not suit it. */
  List<String> options() {
    return Files.exists(file) ? List.of("-XX:SharedArchiveFile=" + file) : List.of();
  }

  /** Counts a start, and says, once, that the archive should be made. */
  boolean isDue() {
    return possible && !Files.exists(file) && startsWithout.incrementAndGet() == WORTHWHILE_STARTS;
  }

  /** Empties the folder of other versions' archives, and names a file in it to write. */
  Path begin() throws IOException {
    Path folder = Files.createDirectories(requireNonNull(file.getParent()));
    try (DirectoryStream<Path> old = Files.newDirectoryStream(folder)) {
      for (Path archive : old) {
        Files.deleteIfExists(archive);
      }
    }
    return folder.resolve(UUID.randomUUID() + ".partial");
  }

  void finish(Path written) throws IOException {
    Files.move(written, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
