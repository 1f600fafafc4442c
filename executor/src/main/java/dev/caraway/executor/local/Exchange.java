package dev.caraway.executor.local;

import dev.caraway.executor.BufferSource;
import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.process.Worker;
import dev.caraway.executor.wire.Batch;
import dev.caraway.executor.wire.Connection;
import dev.caraway.executor.wire.FrameReader;
import dev.caraway.executor.wire.FrameWriter;
import dev.caraway.executor.wire.Outcome;
import dev.caraway.executor.wire.Request;
import dev.caraway.executor.wire.SharedFile;
import dev.caraway.executor.wire.SharedSlots;
import dev.caraway.executor.wire.Span;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One batch's conversation with a worker. A source or sink that fails leaves the worker in order,
 * and is reported by {@link #throwIfClientFailed}; an {@link IOException} means that it is lost.
 */
final class Exchange {
  /** The worker keeps the time limit itself. This is for one that cannot even do that. */
  private static final Duration BACKSTOP = Duration.ofSeconds(30);

  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  private final Worker worker;
  private final Connection connection;
  private final Cancellation cancellation;
  private @Nullable SharedSlots shared;
  private @Nullable IOException lost;
  private @Nullable ExecutorException clientFailure;

  Exchange(Worker worker, Cancellation cancellation) {
    this.worker = worker;
    this.connection = worker.connection();
    this.cancellation = cancellation;
  }

  Outcome run(Batch batch, Transfer transfer) throws IOException {
    if (!hasLarge(batch.uploads()) && !hasLarge(batch.downloads())) {
      return converse(batch, transfer);
    }
    try (SharedFile file = SharedFile.create(SHARED_MEMORY, SharedSlots.BYTES)) {
      if (file != null && offer(file)) {
        shared = new SharedSlots(connection, file.memory());
      }
      return converse(batch, transfer);
    }
  }

  private boolean offer(SharedFile file) throws IOException {
    return worker.call(
        Request.SHARE,
        frame -> frame.putString(file.name()),
        Worker.PATIENCE,
        FrameReader::getBoolean);
  }

  private static boolean hasLarge(List<Span> spans) {
    return !spans.isEmpty() && spans.stream().anyMatch(SharedSlots::suit);
  }

  private @Nullable SharedSlots slotsFor(Span span) {
    return SharedSlots.suit(span) ? shared : null;
  }

  private Outcome converse(Batch batch, Transfer transfer) throws IOException {
    FrameWriter frame = new FrameWriter().putEnum(Request.RUN);
    batch.write(frame);
    worker.allow(Worker.PATIENCE);
    connection.send(frame);
    for (Transfer.Upload upload : transfer.uploads) {
      if (clientFailure == null) {
        upload(upload.source(), slotsFor(upload.span()));
      }
    }
    worker.allowBatch(
        batch.number(),
        batch.commands().isEmpty() ? Worker.PATIENCE : BACKSTOP.plusMillis(batch.timeoutMillis()));
    Outcome outcome;
    cancellation.onCancel(() -> worker.cancel(batch.number()));
    try {
      outcome = worker.receive(Outcome::read);
    } finally {
      cancellation.onCancel(null);
    }
    worker.allow(Worker.PATIENCE);
    if (outcome.kind() == Outcome.Kind.SUCCEEDED) {
      for (Transfer.Download download : transfer.downloads) {
        download(download, slotsFor(download.span()));
      }
    }
    return outcome;
  }

  void throwIfClientFailed() {
    if (clientFailure != null) {
      throw clientFailure;
    }
  }

  private void upload(BufferSource source, @Nullable SharedSlots slots) throws IOException {
    Pieces pieces = new Pieces(source.size(), slots);
    try {
      source.writeTo(pieces);
      if (pieces.left > 0) {
        throw new EOFException("it ended " + pieces.left + " bytes short");
      }
    } catch (IOException | RuntimeException failure) {
      clientFailure = ExecutorException.ofTransfer("The upload failed: ", failure);
    }
    if (lost != null) {
      throw lost;
    }
    if (slots == null) {
      connection.endUpload(clientFailure == null);
    } else {
      slots.endSpan(clientFailure == null);
    }
  }

  /** What the client does not take is still read, to keep the connection in step. */
  private void download(Transfer.Download download, @Nullable SharedSlots slots)
      throws IOException {
    long[] left = {download.span().bytes()};
    if (clientFailure == null) {
      try (WritableByteChannel sink = download.sink().open(download.buffer(), left[0])) {
        while (left[0] > 0) {
          cancellation.throwIfCancelled();
          for (ByteBuffer piece = next(left, slots); piece.hasRemaining(); ) {
            sink.write(piece);
          }
        }
      } catch (IOException | RuntimeException failure) {
        clientFailure = ExecutorException.ofTransfer("The download failed: ", failure);
      }
    }
    if (lost != null) {
      throw lost;
    }
    while (left[0] > 0) {
      next(left, slots);
    }
    if (slots != null) {
      nextSlot(slots, 0);
    }
  }

  private ByteBuffer next(long[] left, @Nullable SharedSlots slots) throws IOException {
    try {
      ByteBuffer piece = slots == null ? connection.readSome(left[0]) : nextSlot(slots, left[0]);
      left[0] -= piece.remaining();
      return piece;
    } catch (IOException failure) {
      lost = failure;
      throw failure;
    }
  }

  /** Nothing, once nothing is left. A kernel may have overwritten the worker, so it is checked. */
  private static ByteBuffer nextSlot(SharedSlots slots, long left) throws IOException {
    try {
      ByteBuffer slot = slots.receive();
      if (slot == null ? left > 0 : slot.remaining() > left) {
        throw new IOException("the worker's download has the wrong size");
      }
      return slot == null ? ByteBuffer.allocate(0) : slot;
    } catch (Connection.AbandonedUpload garbled) {
      throw new IOException("the worker's download is garbled", garbled);
    }
  }

  private final class Pieces implements WritableByteChannel {
    private final @Nullable SharedSlots slots;
    long left;

    Pieces(long size, @Nullable SharedSlots slots) {
      this.slots = slots;
      left = size;
    }

    @Override
    public int write(ByteBuffer piece) throws IOException {
      int count = piece.remaining();
      cancellation.throwIfCancelled();
      if (count > left) {
        throw new IOException("it is longer than was stated");
      }
      try {
        if (slots != null) {
          slots.write(piece);
        } else if (count > 0) {
          connection.writePiece(piece);
        }
      } catch (IOException failure) {
        lost = failure;
        throw failure;
      }
      left -= count;
      return count;
    }

    @Override
    public boolean isOpen() {
      return true;
    }

    @Override
    public void close() {}
  }
}
