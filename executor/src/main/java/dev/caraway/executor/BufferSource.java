package dev.caraway.executor;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/** Bytes on their way to a device. They are streamed, and never held whole. */
public interface BufferSource {
  long size();

  /** Writes exactly {@link #size} bytes. The channel takes each buffer whole; do not close it. */
  void writeTo(WritableByteChannel device) throws IOException;

  /** Whether {@link #writeTo} may be called again, to retry a job on another device. */
  default boolean repeatable() {
    return true;
  }

  static BufferSource of(byte[] bytes) {
    return new BufferSources.Bytes(ByteBuffer.wrap(bytes));
  }

  /** The remaining bytes, which are neither copied nor consumed. */
  static BufferSource of(ByteBuffer bytes) {
    return new BufferSources.Bytes(bytes.duplicate());
  }

  static BufferSource of(Path file) throws IOException {
    return new BufferSources.Streamed(Files.size(file), () -> Files.newInputStream(file), true);
  }

  /** Reads the stream once, and closes it. */
  static BufferSource of(long size, InputStream stream) {
    return new BufferSources.Streamed(size, () -> stream, false);
  }

  /** Opens a new stream for each attempt, and closes it. */
  static BufferSource of(long size, Opener opener) {
    return new BufferSources.Streamed(size, opener, true);
  }

  /** Opens a stream at its start. */
  interface Opener {
    InputStream open() throws IOException;
  }
}
