package dev.caraway.client;

import java.nio.ByteBuffer;

/** A byte buffer, or a byte array in one. */
final class BufferStorage implements Storage {
  /** Where a buffer lies in its array. Arrays are equal only to themselves. */
  private record Region(Object array, int offset, int length) {}

  private final ByteBuffer content;

  BufferStorage(ByteBuffer content) {
    this.content = content;
  }

  @Override
  public long size() {
    return content.capacity();
  }

  @Override
  public ByteBuffer read(long offset, int length) {
    return content.slice((int) offset, length);
  }

  @Override
  public void write(long offset, ByteBuffer bytes) {
    content.slice((int) offset, bytes.remaining()).put(bytes);
  }

  @Override
  @SuppressWarnings("ByteBufferBackingArray")
  public Object identity() {
    return content.hasArray()
        ? new Region(content.array(), content.arrayOffset(), content.capacity())
        : this;
  }
}
