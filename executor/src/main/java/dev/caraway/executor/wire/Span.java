package dev.caraway.executor.wire;

/** A run of device memory, from a CUDA pointer. The host has checked that it is allocated. */
public record Span(long pointer, long bytes) {
  static Span read(FrameReader in) {
    return new Span(in.getLong(), in.getLong());
  }

  void write(FrameWriter out) {
    out.putLong(pointer).putLong(bytes);
  }
}
