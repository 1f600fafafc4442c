package dev.caraway.translator.abi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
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
  public static final int RECORD_ALIGN = 16;

  public static final int RESERVED = 0;
  public static final int DROPPED = 4;
  private static final int ASSERTED = 8;
  private static final int ASSERTION_LINE = 12;
  private static final int ASSERTION_TEXT = 672;
  public static final int RECORDS = 2048;
  private static final int MAX_TEXT = 16 << 20;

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

  /**
   * For each character of a format, the bytes of the argument that it takes; null if one is a
   * string.
   */
  public static int @Nullable [] argumentSizes(String format) {
    return PrintCall.argumentSizes(format);
  }

  /** Decodes the used bytes. A kernel can write anything there, so no content is an error. */
  public static Output decode(ByteBuffer used) {
    ByteBuffer buffer = used.slice().order(ByteOrder.LITTLE_ENDIAN);
    if (buffer.limit() < RECORDS) {
      return new Output("", null, 0);
    }
    StringBuilder text = new StringBuilder();
    long dropped = Integer.toUnsignedLong(buffer.getInt(DROPPED));
    for (int at = RECORDS; at <= buffer.limit() - Integer.BYTES; ) {
      int size = buffer.getInt(at);
      if (size <= Integer.BYTES || size > buffer.limit() - at) {
        break;
      }
      ByteBuffer call = buffer.slice(at + Integer.BYTES, size - Integer.BYTES);
      if (dropped > Integer.toUnsignedLong(buffer.getInt(DROPPED))
          || !new PrintCall(call).appendTo(text, MAX_TEXT)) {
        dropped++;
      }
      at += size;
    }
    if (dropped > 0) {
      text.append(text.isEmpty() || text.charAt(text.length() - 1) == '\n' ? "" : "\n")
          .append("[the printf buffer is full: " + dropped + " calls were dropped]\n");
    }
    return new Output(
        fromBytes(text.toString()),
        buffer.getInt(ASSERTED) == 0 ? null : assertion(buffer),
        dropped);
  }

  private static String assertion(ByteBuffer buffer) {
    List<String> parts =
        IntStream.range(0, 3)
            .mapToObj(
                i ->
                    fromBytes(
                        PrintCall.string(
                            buffer.slice(HEADER_BYTES + i * ASSERTION_TEXT, ASSERTION_TEXT))))
            .toList();
    return parts.get(1)
        + ":"
        + Integer.toUnsignedString(buffer.getInt(ASSERTION_LINE))
        + ": "
        + parts.get(2)
        + ": Assertion `"
        + parts.get(0)
        + "` failed.";
  }

  /** Widths count bytes, so text is built with one character for each byte. */
  private static String fromBytes(String bytes) {
    return new String(bytes.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8);
  }
}
