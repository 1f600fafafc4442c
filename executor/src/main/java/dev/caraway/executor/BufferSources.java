package dev.caraway.executor;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** The usual kinds of {@link BufferSource}. */
final class BufferSources {
  private static final int CHUNK_BYTES = 256 * 1024;

  private BufferSources() {}

  record Bytes(ByteBuffer bytes) implements BufferSource {
    @Override
    public long size() {
      return bytes.remaining();
    }

    @Override
    public void writeTo(WritableByteChannel device) throws IOException {
      device.write(bytes.duplicate());
    }
  }

  record Streamed(long size, BufferSource.Opener opener, boolean repeatable)
      implements BufferSource {
    @Override
    public void writeTo(WritableByteChannel device) throws IOException {
      byte[] chunk = new byte[(int) Math.min(size, CHUNK_BYTES)];
      try (InputStream stream = opener.open()) {
        for (long left = size; left > 0; ) {
          int count = stream.readNBytes(chunk, 0, (int) Math.min(left, chunk.length));
          if (count == 0) {
            throw new EOFException("it ended " + left + " bytes short of " + size);
          }
          device.write(ByteBuffer.wrap(chunk, 0, count));
          left -= count;
        }
      }
    }
  }
}
