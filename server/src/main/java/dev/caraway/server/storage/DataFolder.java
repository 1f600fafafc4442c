package dev.caraway.server.storage;

import dev.caraway.server.support.Scratch;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;

/** The server's data folder, which it holds against other servers until it is closed. */
public final class DataFolder implements AutoCloseable {
  private static final String SQLITE_LIBRARY_FOLDER = "org.sqlite.tmpdir";

  private final Path path;
  private final FileChannel lock;

  public DataFolder(Path path) throws IOException {
    this.path = path.toAbsolutePath();
    if (!Files.isDirectory(path)) {
      Files.createDirectories(path);
      if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
      }
    }
    lock =
        FileChannel.open(
            path.resolve("server.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (!tryLock()) {
      lock.close();
      throw new IOException(
          "Another server uses the data folder " + path + ". Choose another with --data-dir.");
    }
  }

  private boolean tryLock() throws IOException {
    try {
      return lock.tryLock() != null;
    } catch (OverlappingFileLockException heldByThisProcess) {
      return false;
    }
  }

  public Scratch openScratch() throws IOException {
    return new Scratch(emptied(path.resolve("scratch")));
  }

  public Database openDatabase() throws IOException {
    // The driver unpacks its library anew for each process, and a killed one leaves its copy.
    if (System.getProperty(SQLITE_LIBRARY_FOLDER) == null) {
      System.setProperty(SQLITE_LIBRARY_FOLDER, emptied(path.resolve("sqlite")).toString());
    }
    return new Database(path.resolve("caraway.db"));
  }

  private static Path emptied(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(Files.createDirectories(folder))) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    return folder;
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
