package dev.caraway.translator.abi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * What {@code printf} and {@code assert} write, as {@code ptx/runtime.ptx} lays it out.
 *
 * <p>After a launch the host reads {@link #HEADER_BYTES}, then the first {@link #usedBytes}, which
 * it decodes and sets to zero again.
 */
public final class PrintBuffer {
  public static final int BYTES = 8 << 20;
  public static final int HEADER_BYTES = 16;

  private static final int RESERVED = 0;
  private static final int DROPPED = 4;
  private static final int ASSERTED = 8;
  private static final int RECORDS = 2048;

  /**
   * A buffer's content.
   *
   * @param stdout the printed text; its last line says so if calls were dropped
   * @param assertion the failed assertion with its file, line and function
   * @param droppedCalls the calls of {@code printf} that found the buffer full
   */
  public record Output(String stdout, @Nullable String assertion, long droppedCalls) {}

  private PrintBuffer() {}

  /** How many bytes from the buffer's start hold something; 0 if nothing was written. */
  public static int usedBytes(ByteBuffer header) {
    ByteBuffer words = header.slice().order(ByteOrder.LITTLE_ENDIAN);
    long reserved = Integer.toUnsignedLong(words.getInt(RESERVED));
    boolean empty = reserved == 0 && words.getInt(DROPPED) == 0 && words.getInt(ASSERTED) == 0;
    return empty ? 0 : (int) Math.min(BYTES, RECORDS + reserved);
  }

  /** Decodes the used bytes. A kernel can write anything there, so no content is an error. */
  public static Output decode(ByteBuffer used) {
    throw new UnsupportedOperationException("printf");
  }
}
