package dev.caraway.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file for each entry, of which the least recently used go first. A file holds a format number, a
 * checksum of its key and value, and the value. It is renamed into place whole, and not synced: one
 * that a power cut damages fails its checksum.
 */
final class DiskStore {
  private static final Logger log = LoggerFactory.getLogger(DiskStore.class);
  private static final int FORMAT = 0x43570001;
  private static final int HEADER_BYTES = 8;
  private static final int BLOCK_BYTES = 4096;
  private static final String ENTRY = ".entry";
  private static final String PARTIAL = ".partial";
  private static final Duration ABANDONED_AFTER = Duration.ofMinutes(10);

  private final Path directory;
  private final long limit;
  private final Clock clock;
  private final Map<String, Long> sizesByLastUse = new LinkedHashMap<>();
  private long bytes;

  private record Found(String key, long size, FileTime used) {}

  DiskStore(Path directory, long limit, Clock clock) {
    this.directory = directory;
    this.limit = limit;
    this.clock = clock;
    try {
      scan().forEach(found -> used(found.key(), found.size()));
    } catch (IOException failure) {
      log.warn("Cannot read the cache in {}: {}", directory, failure.toString());
    }
  }

  Optional<ByteBuffer> read(String key) {
    ByteBuffer file;
    try {
      file = ByteBuffer.wrap(Files.readAllBytes(path(key)));
    } catch (IOException absent) {
      return Optional.empty();
    }
    if (file.remaining() < HEADER_BYTES
        || file.getInt() != FORMAT
        || file.getInt() != checksum(key, file)) {
      log.warn("Dropping the damaged cache entry {}", path(key));
      delete(key);
      return Optional.empty();
    }
    touch(key, file.capacity());
    return Optional.of(file.slice());
  }

  void write(String key, ByteBuffer value) {
    long size = HEADER_BYTES + (long) value.remaining();
    if (size > limit) {
      return;
    }
    ByteBuffer[] content = {
      ByteBuffer.allocate(HEADER_BYTES).putInt(FORMAT).putInt(checksum(key, value)).flip(), value
    };
    Path partial = directory.resolve(UUID.randomUUID() + PARTIAL);
    try {
      Files.createDirectories(directory);
      try (OutputStream file = Files.newOutputStream(partial)) {
        WritableByteChannel channel = Channels.newChannel(file);
        for (ByteBuffer piece : content) {
          while (piece.hasRemaining()) {
            channel.write(piece);
          }
        }
      }
      Files.move(partial, path(key), StandardCopyOption.ATOMIC_MOVE);
      touch(key, size);
    } catch (IOException failure) {
      log.warn("Cannot write to the cache in {}: {}", directory, failure.toString());
      remove(partial);
    }
  }

  synchronized void delete(String key) {
    bytes -= requireNonNullElse(sizesByLastUse.remove(key), 0L);
    remove(path(key));
  }

  synchronized long bytes() {
    return bytes;
  }

  private void touch(String key, long size) {
    try {
      Files.setLastModifiedTime(path(key), FileTime.from(clock.instant()));
    } catch (IOException failure) {
      log.debug("Cannot mark {} as used", path(key), failure);
    }
    used(key, size);
  }

  private synchronized void used(String key, long size) {
    long occupied = (size + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
    bytes += occupied - requireNonNullElse(sizesByLastUse.remove(key), 0L);
    sizesByLastUse.put(key, occupied);
    while (bytes > limit) {
      delete(sizesByLastUse.keySet().iterator().next());
    }
  }

  private List<Found> scan() throws IOException {
    List<Found> entries = new ArrayList<>();
    Instant abandoned = clock.instant().minus(ABANDONED_AFTER);
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(Files.createDirectories(directory))) {
      for (Path path : files) {
        File file = path.toFile();
        String name = file.getName();
        FileTime used = FileTime.fromMillis(file.lastModified());
        if (name.endsWith(ENTRY)) {
          String key = name.substring(0, name.length() - ENTRY.length());
          entries.add(new Found(key, file.length(), used));
        } else if (name.endsWith(PARTIAL) && used.toInstant().isBefore(abandoned)) {
          remove(path);
        }
      }
    }
    entries.sort(Comparator.comparing(Found::used));
    return entries;
  }

  private Path path(String key) {
    return directory.resolve(key + ENTRY);
  }

  private static void remove(Path file) {
    try {
      Files.deleteIfExists(file);
    } catch (IOException failure) {
      log.warn("Cannot delete {}: {}", file, failure.toString());
    }
  }

  private static int checksum(String key, ByteBuffer value) {
    CRC32C checksum = new CRC32C();
    checksum.update(key.getBytes(UTF_8));
    checksum.update(value.duplicate());
    return (int) checksum.getValue();
  }
}
