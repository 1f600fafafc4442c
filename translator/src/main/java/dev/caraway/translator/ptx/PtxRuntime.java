package dev.caraway.translator.ptx;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * The functions that CUDA's driver provides: {@code vprintf}, {@code __assertfail}, {@code malloc}
 * and {@code free}.
 */
public final class PtxRuntime {
  /** The external variable that stands for the print buffer. */
  public static final String PRINT_BUFFER = "__caraway_print";

  /** The external variable that stands for the heap. */
  public static final String HEAP = "__caraway_heap";

  /** The 64-bit special register that holds the heap's size. */
  public static final String HEAP_BYTES = "caraway_heap_bytes";

  private static final String FILE = "runtime.ptx";
  private static final PtxModule MODULE = load();

  private PtxRuntime() {}

  /** The functions and their helpers. Their variables equal none of another module's. */
  public static PtxModule module() {
    return MODULE;
  }

  private static PtxModule load() {
    try (InputStream in = requireNonNull(PtxRuntime.class.getResourceAsStream("/ptx/" + FILE))) {
      return PtxParser.parseRuntime(
          new String(in.readAllBytes(), StandardCharsets.UTF_8), FILE, List.of(HEAP_BYTES));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
