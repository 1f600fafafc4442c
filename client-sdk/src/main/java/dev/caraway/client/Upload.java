package dev.caraway.client;

import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Publishes a body. The JDK's own publishers copy everything into 16 KiB buffers first, which costs
 * a system call for each.
 */
final class Upload implements HttpRequest.BodyPublisher {
  private final List<Storage> pieces;
  private final long size;
  private final TransferListener listener;
  private final Consumer<RuntimeException> onLocalFailure;

  Upload(Body body, TransferListener listener, Consumer<RuntimeException> onLocalFailure) {
    pieces = body.pieces().stream().filter(piece -> piece.size() > 0).toList();
    size = body.size();
    this.listener = listener;
    this.onLocalFailure = onLocalFailure;
  }

  @Override
  public long contentLength() {
    return size;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
    subscriber.onSubscribe(new Progress(subscriber));
  }

  private final class Progress implements Flow.Subscription {
    private final Flow.Subscriber<? super ByteBuffer> subscriber;

    /** Whoever raises it from zero publishes until it is zero again. */
    private final AtomicLong demand = new AtomicLong();

    private volatile boolean ended;
    private int piece;
    private long offset;
    private long sent;

    Progress(Flow.Subscriber<? super ByteBuffer> subscriber) {
      this.subscriber = subscriber;
    }

    @Override
    public void request(long count) {
      if (demand.getAndAdd(Math.min(count, Integer.MAX_VALUE)) > 0) {
        return;
      }
      while (!ended) {
        publishChunk();
        if (demand.decrementAndGet() == 0) {
          return;
        }
      }
    }

    private void publishChunk() {
      if (sent < size) {
        ByteBuffer chunk;
        try {
          chunk = nextChunk();
        } catch (RuntimeException e) {
          ended = true;
          onLocalFailure.accept(e);
          subscriber.onError(e);
          return;
        }
        subscriber.onNext(chunk);
      }
      if (sent == size && !ended) {
        ended = true;
        subscriber.onComplete();
      }
    }

    private ByteBuffer nextChunk() {
      Storage storage = pieces.get(piece);
      int length = (int) Math.min(Storage.CHUNK_BYTES, storage.size() - offset);
      ByteBuffer chunk = storage.read(offset, length);
      offset += length;
      sent += length;
      if (offset == storage.size()) {
        piece++;
        offset = 0;
      }
      listener.progress(TransferListener.Direction.UPLOAD, sent, size);
      return chunk;
    }

    @Override
    public void cancel() {
      ended = true;
    }
  }
}
