package dev.caraway.executor.local;

import dev.caraway.executor.BufferSource;
import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.process.Worker;
import dev.caraway.executor.wire.Batch;
import dev.caraway.executor.wire.Connection;
import dev.caraway.executor.wire.FrameWriter;
import dev.caraway.executor.wire.Outcome;
import dev.caraway.executor.wire.Request;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One batch's conversation with a worker. A source or sink that fails leaves the worker in order,
 * and is reported by {@link #throwIfClientFailed}; an {@link IOException} means that it is lost.
 */
final class Exchange {
  /** The worker keeps the time limit itself. This is for one that cannot even do that. */
  private static final Duration BACKSTOP = Duration.ofSeconds(30);

  private final Worker worker;
  private final Connection connection;
  private final Cancellation cancellation;
  private @Nullable IOException lost;
  private @Nullable ExecutorException clientFailure;

  Exchange(Worker worker, Cancellation cancellation) {
    this.worker = worker;
    this.connection = worker.connection();
    this.cancellation = cancellation;
  }

  Outcome run(Batch batch, Transfer transfer) throws IOException {
    FrameWriter frame = new FrameWriter().putEnum(Request.RUN);
    batch.write(frame);
    worker.allow(Worker.PATIENCE);
    connection.send(frame);
    for (Transfer.Upload upload : transfer.uploads) {
      if (clientFailure == null) {
        upload(upload.source());
      }
    }
    worker.allow(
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
        download(download);
      }
    }
    return outcome;
  }

  void throwIfClientFailed() {
    if (clientFailure != null) {
      throw clientFailure;
    }
  }

  private void upload(BufferSource source) throws IOException {
    Pieces pieces = new Pieces(source.size());
    try {
      source.writeTo(pieces);
      if (pieces.left > 0) {
        throw new EOFException("it ended " + pieces.left + " bytes short");
      }
    } catch (IOException | RuntimeException failure) {
      fail("The upload failed: ", failure);
    }
    if (lost != null) {
      throw lost;
    }
    connection.endUpload(clientFailure == null);
  }

  /** What the client does not take is still read, to keep the connection in step. */
  private void download(Transfer.Download download) throws IOException {
    long[] left = {download.span().bytes()};
    if (clientFailure == null) {
      try (WritableByteChannel sink = download.sink().open(download.buffer(), left[0])) {
        while (left[0] > 0) {
          cancellation.throwIfCancelled();
          for (ByteBuffer piece = next(left); piece.hasRemaining(); ) {
            sink.write(piece);
          }
        }
      } catch (IOException | RuntimeException failure) {
        fail("The download failed: ", failure);
      }
    }
    if (lost != null) {
      throw lost;
    }
    while (left[0] > 0) {
      next(left);
    }
  }

  private ByteBuffer next(long[] left) throws IOException {
    try {
      ByteBuffer piece = connection.readSome(left[0]);
      left[0] -= piece.remaining();
      return piece;
    } catch (IOException failure) {
      lost = failure;
      throw failure;
    }
  }

  private void fail(String what, Exception failure) {
    clientFailure =
        failure instanceof IOException || failure instanceof UncheckedIOException
            ? new ExecutorException(ErrorCode.INVALID_REQUEST, what + failure.getMessage(), failure)
            : ExecutorException.of(failure);
  }

  private final class Pieces implements WritableByteChannel {
    long left;

    Pieces(long size) {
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
        if (count > 0) {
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
