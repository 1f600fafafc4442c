package dev.caraway.client;

import java.nio.ByteBuffer;

/** The bytes behind {@link Data}. Offsets and lengths are multiples of its element size. */
interface Storage {
  /** Large enough to spread the cost of a system call, and small enough to stay in cache. */
  int CHUNK_BYTES = 256 * 1024;

  long size();

  ByteBuffer read(long offset, int length);

  /** Consumes all of {@code bytes}. */
  void write(long offset, ByteBuffer bytes);

  /** Equal for two views of the same memory. */
  default Object identity() {
    return this;
  }
}
