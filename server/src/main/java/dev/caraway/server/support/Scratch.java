package dev.caraway.server.support;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where requests keep their bytes while they are served. */
public final class Scratch {
  /** Parsed JSON or PTX takes up to about this many times the room of its text. */
  public static final int EXPANSION = 6;

  private final Path folder;
  private final HeapBudget parsed = new HeapBudget(Runtime.getRuntime().maxMemory() / 2);
  private final HeapBudget spooled = new HeapBudget(Runtime.getRuntime().maxMemory() / 8);

  public Scratch(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  public Spool spool() {
    return new Spool(folder, spooled);
  }

  /** For text that is about to be parsed. */
  public HeapBudget.Lease lease() {
    return parsed.lease();
  }

  /** A limit on text, lowered to what this heap can parse. */
  public long parseable(long limitBytes) {
    return Math.min(limitBytes, Math.max(1, (parsed.capacity() / EXPANSION) >> 20) << 20);
  }

  public long heldBytes() {
    return parsed.taken() + spooled.taken();
  }
}
