package dev.caraway.executor.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Memory that a host shares with its worker for one batch, which spares large spans two copies
 * through the kernel. The sender fills the slots in turn and sends each one's length over the
 * connection, and then an upload's mark. The receiver answers for each slot that it is done with.
 */
public final class SharedSlots {
  /** A smaller span would not repay the making of the memory. */
  private static final long SMALLEST_SPAN_BYTES = 16 << 20;

  private static final int SLOT_BYTES = 1 << 20;
  private static final int SLOTS = 3;
  public static final int BYTES = SLOTS * SLOT_BYTES;

  private final Connection connection;
  private final ByteBuffer memory;
  private int turn;
  private int unanswered;
  private boolean owesAnswer;
  private @Nullable ByteBuffer filling;

  public SharedSlots(Connection connection, ByteBuffer memory) {
    this.connection = connection;
    this.memory = memory;
  }

  /** Whether a span goes through the slots, if its batch has them. */
  public static boolean suit(Span span) {
    return span.bytes() >= SMALLEST_SPAN_BYTES;
  }

  /** The slot to fill next, once the receiver is done with it. */
  public ByteBuffer claim() throws IOException {
    awaitAnswers(SLOTS - 1);
    return slot(SLOT_BYTES);
  }

  /** Sends the first bytes of the claimed slot. */
  public void send(int bytes) throws IOException {
    connection.writeInt(bytes);
    connection.flush();
    turn = (turn + 1) % SLOTS;
    unanswered++;
  }

  /** Copies bytes in, and sends the slots that they fill. */
  public void write(ByteBuffer bytes) throws IOException {
    while (bytes.hasRemaining()) {
      ByteBuffer slot = filling == null ? claim() : filling;
      Connection.move(bytes, slot);
      filling = slot.hasRemaining() ? slot : null;
      if (filling == null) {
        send(SLOT_BYTES);
      }
    }
  }

  /** Ends a span, and waits until the receiver has taken it. */
  public void endSpan(boolean complete) throws IOException {
    if (filling != null) {
      send(filling.position());
      filling = null;
    }
    connection.endUpload(complete);
    connection.flush();
    awaitAnswers(0);
  }

  /** The span's next bytes, which are valid until the next call. Null at its end. */
  public @Nullable ByteBuffer receive() throws IOException, Connection.AbandonedUpload {
    if (owesAnswer) {
      owesAnswer = false;
      turn = (turn + 1) % SLOTS;
      connection.writeInt(0);
      connection.flush();
    }
    int length = connection.readInt();
    if (length < 0) {
      throw new Connection.AbandonedUpload();
    } else if (length > SLOT_BYTES) {
      throw new IOException("a slot of " + length + " bytes");
    }
    owesAnswer = length > 0;
    return owesAnswer ? slot(length) : null;
  }

  private void awaitAnswers(int mostLeft) throws IOException {
    for (; unanswered > mostLeft; unanswered--) {
      connection.readInt();
    }
  }

  private ByteBuffer slot(int length) {
    return memory.slice(turn * SLOT_BYTES, length);
  }
}
