package dev.caraway.executor.wire;

import static java.nio.channels.FileChannel.MapMode.READ_WRITE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A private file that a host makes, and that it and one other process map. */
public final class SharedFile implements AutoCloseable {
  /** Where Linux keeps files in memory. */
  public static final Path FOLDER = Path.of("/dev/shm");

  private static final int FILL_BYTES = 128 * 1024;

  private final Path path;
  private final FileChannel file;
  private final ByteBuffer memory;

  private SharedFile(Path path, int bytes) throws IOException {
    this.path = path;
    file = FileChannel.open(path, READ, WRITE);
    try {
      // A full file system refuses a write, where it would fault an access to the mapping.
      ByteBuffer zeros = ByteBuffer.allocate(FILL_BYTES);
      while (file.position() < bytes) {
        file.write(zeros.slice(0, (int) Math.min(FILL_BYTES, bytes - file.position())));
      }
      memory = file.map(READ_WRITE, 0, bytes);
    } catch (IOException failure) {
      file.close();
      throw failure;
    }
  }

  /** Null if the folder is missing or full. */
  public static @Nullable SharedFile create(Path folder, int bytes) {
    Path path = null;
    try {
      path = Files.createTempFile(folder, "caraway-", "");
      return new SharedFile(path, bytes);
    } catch (IOException unavailable) {
      if (path != null) {
        path.toFile().delete();
      }
      return null;
    }
  }

  /**
   * Maps a host's file and removes its name, so that no crash can leave it behind. Null if a
   * sandbox hides it.
   */
  public static @Nullable ByteBuffer adopt(String name) {
    Path path = Path.of(name);
    try (FileChannel file = FileChannel.open(path, READ, WRITE)) {
      Files.delete(path);
      return file.map(READ_WRITE, 0, file.size());
    } catch (IOException hidden) {
      return null;
    }
  }

  public String name() {
    return path.toString();
  }

  /** Valid until this is closed. */
  public ByteBuffer memory() {
    return memory;
  }

  /**
   * No thread may touch the memory afterwards. This frees it, where it would otherwise last until
   * both mappings are collected.
   */
  @Override
  public void close() throws IOException {
    closeKeeping(0);
  }

  /** The same, but the other process may go on using the first bytes. */
  void closeKeeping(int bytes) throws IOException {
    try (file) {
      Files.deleteIfExists(path);
      file.truncate(bytes);
    }
  }
}
