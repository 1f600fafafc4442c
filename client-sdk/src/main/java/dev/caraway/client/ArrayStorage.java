package dev.caraway.client;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** An array of primitives wider than a byte, converted a piece at a time. */
final class ArrayStorage implements Storage {
  private interface Copy {
    void run(ByteBuffer bytes, int index, int count);
  }

  private final Object array;
  private final int length;
  private final int width;
  private final Copy toBytes;
  private final Copy fromBytes;

  private ArrayStorage(Object array, int length, int width, Copy toBytes, Copy fromBytes) {
    this.array = array;
    this.length = length;
    this.width = width;
    this.toBytes = toBytes;
    this.fromBytes = fromBytes;
  }

  static Storage of(short[] array) {
    return new ArrayStorage(
        array,
        array.length,
        Short.BYTES,
        (bytes, index, count) -> bytes.asShortBuffer().put(array, index, count),
        (bytes, index, count) -> bytes.asShortBuffer().get(array, index, count));
  }

  static Storage of(int[] array) {
    return new ArrayStorage(
        array,
        array.length,
        Integer.BYTES,
        (bytes, index, count) -> bytes.asIntBuffer().put(array, index, count),
        (bytes, index, count) -> bytes.asIntBuffer().get(array, index, count));
  }

  static Storage of(long[] array) {
    return new ArrayStorage(
        array,
        array.length,
        Long.BYTES,
        (bytes, index, count) -> bytes.asLongBuffer().put(array, index, count),
        (bytes, index, count) -> bytes.asLongBuffer().get(array, index, count));
  }

  static Storage of(float[] array) {
    return new ArrayStorage(
        array,
        array.length,
        Float.BYTES,
        (bytes, index, count) -> bytes.asFloatBuffer().put(array, index, count),
        (bytes, index, count) -> bytes.asFloatBuffer().get(array, index, count));
  }

  static Storage of(double[] array) {
    return new ArrayStorage(
        array,
        array.length,
        Double.BYTES,
        (bytes, index, count) -> bytes.asDoubleBuffer().put(array, index, count),
        (bytes, index, count) -> bytes.asDoubleBuffer().get(array, index, count));
  }

  @Override
  public long size() {
    return (long) length * width;
  }

  @Override
  public ByteBuffer read(long offset, int size) {
    ByteBuffer bytes = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN);
    toBytes.run(bytes, (int) (offset / width), size / width);
    return bytes;
  }

  @Override
  public void write(long offset, ByteBuffer bytes) {
    ByteBuffer ordered = bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    fromBytes.run(ordered, (int) (offset / width), ordered.remaining() / width);
    bytes.position(bytes.limit());
  }

  @Override
  public Object identity() {
    return array;
  }
}
