package dev.caraway.cluster.protocol;

import dev.caraway.cluster.link.Call;
import dev.caraway.cluster.nats.Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** Records, texts and streamed content on a call. */
public final class Messages {
  private static final int END = 0;
  private static final int BROKEN_OFF = -1;

  private final Call call;

  public Messages(Call call) {
    this.call = call;
  }

  public void write(Object value) throws IOException {
    writeBytes(Codec.write(value));
  }

  public <T> T read(Class<T> type) throws IOException {
    return Codec.read(readBytes(readLength()), type);
  }

  public void writeBytes(byte[] bytes) throws IOException {
    writeLength(bytes.length);
    call.write(ByteBuffer.wrap(bytes));
  }

  /** The length that comes before what {@link #writeBytes} wrote. */
  public int readLength() throws IOException {
    return ByteBuffer.wrap(readBytes(Integer.BYTES)).getInt();
  }

  public byte[] readBytes(int length) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(length);
    while (bytes.hasRemaining()) {
      bytes.put(call.read(bytes.remaining()));
    }
    return bytes.array();
  }

  private void writeLength(int length) throws IOException {
    call.write(ByteBuffer.allocate(Integer.BYTES).putInt(0, length));
  }

  /** A channel for content of a known size. Closing it early breaks the content off. */
  public WritableByteChannel writeContent(long bytes) {
    return new WritableByteChannel() {
      private long left = bytes;
      private boolean open = true;

      @Override
      public int write(ByteBuffer piece) throws IOException {
        int count = piece.remaining();
        if (!call.peerReads()) {
          throw new IOException("the other host wants no more");
        }
        if (count > 0) {
          writeLength(count);
          call.write(piece);
        }
        left -= count;
        return count;
      }

      @Override
      public boolean isOpen() {
        return open;
      }

      @Override
      public void close() throws IOException {
        if (open) {
          open = false;
          writeLength(left == 0 ? END : BROKEN_OFF);
        }
      }
    };
  }

  /** Passes content on as it comes, and says whether it was complete. */
  public boolean readContent(WritableByteChannel target) throws IOException {
    int length;
    while ((length = readLength()) > 0) {
      while (length > 0) {
        ByteBuffer piece = call.read(length);
        length -= piece.remaining();
        while (piece.hasRemaining()) {
          target.write(piece);
        }
      }
    }
    return length == END;
  }
}
