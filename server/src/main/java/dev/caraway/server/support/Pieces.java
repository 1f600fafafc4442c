package dev.caraway.server.support;

import dev.caraway.executor.BufferSource;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Moves bytes a piece at a time. */
public final class Pieces {
  /** The JDK keeps a native copy of each thread's largest heap write, so pieces stay small. */
  public static final int BYTES = 256 * 1024;

  private Pieces() {}

  /** Takes a piece, which is valid only during the call. */
  public interface Taker {
    void take(ByteBuffer piece) throws IOException;
  }

  public static void each(ByteBuffer bytes, Taker taker) throws IOException {
    while (bytes.hasRemaining()) {
      int count = Math.min(bytes.remaining(), BYTES);
      taker.take(bytes.slice(bytes.position(), count));
      bytes.position(bytes.position() + count);
    }
  }

  public static WritableByteChannel channel(Taker taker) {
    return new WritableByteChannel() {
      @Override
      public int write(ByteBuffer piece) throws IOException {
        int count = piece.remaining();
        taker.take(piece.duplicate());
        piece.position(piece.limit());
        return count;
      }

      @Override
      public boolean isOpen() {
        return true;
      }

      @Override
      public void close() {}
    };
  }

  /** Hands over a source in blocks of exactly {@code blockBytes}, but for the last. */
  public static void inBlocks(BufferSource source, int blockBytes, Taker taker) throws IOException {
    ByteBuffer block = ByteBuffer.allocate((int) Math.min(source.size(), blockBytes));
    source.writeTo(
        channel(
            piece -> {
              while (piece.hasRemaining()) {
                int count = Math.min(piece.remaining(), block.remaining());
                block.put(piece.slice(piece.position(), count));
                piece.position(piece.position() + count);
                if (!block.hasRemaining()) {
                  taker.take(block.flip());
                  block.clear();
                }
              }
            }));
    if (block.position() > 0) {
      taker.take(block.flip());
    }
  }

  public static byte[] toArray(BufferSource source) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(source.size())];
    source.writeTo(channel(ByteBuffer.wrap(bytes)::put));
    return bytes;
  }
}
