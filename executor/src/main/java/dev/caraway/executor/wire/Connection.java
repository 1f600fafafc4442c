package dev.caraway.executor.wire;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;

/**
 * Frames and bulk data over a blocking channel. Small writes gather until {@link #flush}, and large
 * ones from direct buffers go out without a copy. It is not thread-safe.
 *
 * <p>An upload is pieces, each after its length, and then a mark that says whether it is complete.
 * So a source that fails half-way costs neither the connection nor the worker.
 */
public final class Connection {
  private static final int BULK_BYTES = 256 * 1024;
  private static final int DIRECT_BYTES = 32 * 1024;
  private static final int READ_AHEAD_BYTES = 8 * 1024;
  private static final int COMPLETE = 0;
  private static final int ABANDONED = -1;

  private final ByteChannel channel;
  private final ByteBuffer out = ByteBuffer.allocateDirect(BULK_BYTES);
  private final ByteBuffer in = ByteBuffer.allocateDirect(READ_AHEAD_BYTES).limit(0);
  private final ByteBuffer word = ByteBuffer.allocate(Integer.BYTES);
  private int pieceLeft;

  /** The sender gave up on an upload, and sends no more for this request. */
  public static final class AbandonedUpload extends Exception {
    private static final long serialVersionUID = 1;
  }

  public Connection(ByteChannel channel) {
    this.channel = channel;
  }

  public void send(FrameWriter frame) throws IOException {
    writePiece(frame.toBuffer());
  }

  public FrameReader receive() throws IOException {
    int length = readInt();
    if (length < 0 || length > FrameWriter.MAX_BYTES) {
      throw new IOException("a frame of " + length + " bytes");
    }
    ByteBuffer frame = ByteBuffer.allocate(length);
    read(frame);
    return new FrameReader(frame.flip());
  }

  /** Sends part of an upload. It must not be empty. */
  public void writePiece(ByteBuffer piece) throws IOException {
    writeInt(piece.remaining());
    write(piece);
  }

  public void endUpload(boolean complete) throws IOException {
    writeInt(complete ? COMPLETE : ABANDONED);
  }

  /** Fills the buffer from the current upload. */
  public void readUpload(ByteBuffer into) throws IOException, AbandonedUpload {
    while (into.hasRemaining()) {
      if (pieceLeft == 0) {
        int length = readInt();
        if (length <= 0) {
          throw new AbandonedUpload();
        }
        pieceLeft = length;
      }
      int count = Math.min(pieceLeft, into.remaining());
      read(into.slice(into.position(), count));
      into.position(into.position() + count);
      pieceLeft -= count;
    }
  }

  /** Drops what is left of the current upload, and reads its mark. */
  public void finishUpload() throws IOException, AbandonedUpload {
    int length = pieceLeft > 0 ? pieceLeft : readInt();
    pieceLeft = 0;
    for (; length > 0; length = readInt()) {
      while (length > 0) {
        length -= readSome(length).remaining();
      }
    }
    if (length == ABANDONED) {
      throw new AbandonedUpload();
    }
  }

  public void write(ByteBuffer bytes) throws IOException {
    if (bytes.isDirect() && bytes.remaining() >= DIRECT_BYTES) {
      flush();
      writeFully(bytes);
    }
    while (bytes.hasRemaining()) {
      move(bytes, out);
      if (!out.hasRemaining()) {
        flush();
      }
    }
  }

  public void flush() throws IOException {
    writeFully(out.flip());
    out.clear();
  }

  /** The next raw bytes, at least one. They are valid until the next call of any method. */
  public ByteBuffer readSome(long most) throws IOException {
    if (in.hasRemaining()) {
      ByteBuffer piece = in.slice(in.position(), (int) Math.min(most, in.remaining()));
      in.position(in.position() + piece.remaining());
      return piece;
    }
    flush();
    ByteBuffer piece = out.slice(0, (int) Math.min(most, BULK_BYTES));
    readOnce(piece);
    return piece.flip();
  }

  private void read(ByteBuffer into) throws IOException {
    move(in, into);
    while (into.hasRemaining()) {
      if (into.remaining() < READ_AHEAD_BYTES) {
        readOnce(in.clear());
        move(in.flip(), into);
      } else if (into.isDirect()) {
        readOnce(into);
      } else {
        into.put(readSome(into.remaining()));
      }
    }
  }

  int readInt() throws IOException {
    read(word.clear());
    return word.getInt(0);
  }

  void writeInt(int value) throws IOException {
    write(word.clear().putInt(0, value));
  }

  private void readOnce(ByteBuffer into) throws IOException {
    if (channel.read(into) < 0) {
      throw new EOFException("the connection was closed");
    }
  }

  private void writeFully(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      channel.write(bytes);
    }
  }

  static void move(ByteBuffer from, ByteBuffer to) {
    int count = Math.min(from.remaining(), to.remaining());
    to.put(to.position(), from, from.position(), count);
    to.position(to.position() + count);
    from.position(from.position() + count);
  }
}
