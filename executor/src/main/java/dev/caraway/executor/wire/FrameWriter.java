package dev.caraway.executor.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.translator.Dim3;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.BiConsumer;

/** Builds one message. */
public final class FrameWriter {
  public static final int MAX_BYTES = 64 << 20;

  private ByteBuffer bytes = ByteBuffer.allocate(512).order(ByteOrder.LITTLE_ENDIAN);

  public FrameWriter putInt(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public FrameWriter putLong(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  public FrameWriter putBoolean(boolean value) {
    return putInt(value ? 1 : 0);
  }

  @SuppressWarnings("EnumOrdinal") // Both ends have the same classes.
  public FrameWriter putEnum(Enum<?> value) {
    return putInt(value.ordinal());
  }

  public FrameWriter putDim3(Dim3 extent) {
    return putInt(extent.x()).putInt(extent.y()).putInt(extent.z());
  }

  public FrameWriter putBytes(ByteBuffer value) {
    putInt(value.remaining()).room(value.remaining()).put(value.duplicate());
    return this;
  }

  public FrameWriter putString(String value) {
    return putBytes(ByteBuffer.wrap(value.getBytes(UTF_8)));
  }

  public <T> FrameWriter putList(List<T> values, BiConsumer<T, FrameWriter> element) {
    putInt(values.size());
    for (T value : values) {
      element.accept(value, this);
    }
    return this;
  }

  /** What has been written. */
  public ByteBuffer toBuffer() {
    return bytes.duplicate().flip();
  }

  private ByteBuffer room(int count) {
    if (bytes.remaining() < count) {
      int needed = Math.addExact(bytes.position(), count);
      int capacity = Math.max(needed, Math.min(MAX_BYTES, 2 * bytes.capacity()));
      bytes = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(bytes.flip());
    }
    return bytes;
  }
}
