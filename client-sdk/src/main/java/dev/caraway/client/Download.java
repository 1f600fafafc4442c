package dev.caraway.client;

import static java.util.Objects.requireNonNull;

import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Streams a reply's body into storage, in whole elements. */
final class Download implements HttpResponse.BodySubscriber<byte[]> {
  private final CompletableFuture<byte[]> done = new CompletableFuture<>();
  private final Supplier<Storage> opener;
  private final byte[] result;
  private final TransferListener listener;
  private final Consumer<RuntimeException> onLocalFailure;
  private Flow.@Nullable Subscription subscription;
  private @Nullable Storage storage;
  private @Nullable ByteBuffer staging;
  private long stored;

  /** The body is {@code result}, whether or not that is what the storage holds. */
  Download(
      Supplier<Storage> opener,
      byte[] result,
      TransferListener listener,
      Consumer<RuntimeException> onLocalFailure) {
    this.opener = opener;
    this.result = result;
    this.listener = listener;
    this.onLocalFailure = onLocalFailure;
  }

  @Override
  public void onSubscribe(Flow.Subscription source) {
    subscription = source;
    try {
      storage = opener.get();
      if (!(storage instanceof BufferStorage)) {
        staging = ByteBuffer.allocate((int) Math.min(storage.size(), Storage.CHUNK_BYTES));
      }
    } catch (RuntimeException e) {
      abandon(e);
      return;
    }
    source.request(Long.MAX_VALUE);
  }

  @Override
  public void onNext(List<ByteBuffer> pieces) {
    if (done.isDone()) {
      return;
    }
    Storage target = requireNonNull(storage);
    try {
      for (ByteBuffer piece : pieces) {
        if (staging == null) {
          store(target, piece);
        } else {
          stage(target, staging, piece);
        }
      }
      listener.progress(TransferListener.Direction.DOWNLOAD, stored, target.size());
    } catch (RuntimeException e) {
      abandon(e);
    }
  }

  /** The network cuts pieces anywhere, even inside an element. */
  private void stage(Storage target, ByteBuffer chunk, ByteBuffer piece) {
    while (piece.hasRemaining()) {
      int length = Math.min(piece.remaining(), chunk.remaining());
      chunk.put(piece.slice(piece.position(), length));
      piece.position(piece.position() + length);
      if (!chunk.hasRemaining() || stored + chunk.position() == target.size()) {
        store(target, chunk.flip());
        chunk.clear();
      }
    }
  }

  private void store(Storage target, ByteBuffer bytes) {
    int length = bytes.remaining();
    target.write(stored, bytes);
    stored += length;
  }

  private void abandon(RuntimeException failure) {
    onLocalFailure.accept(failure);
    done.completeExceptionally(failure);
    requireNonNull(subscription).cancel();
  }

  @Override
  public void onError(Throwable failure) {
    done.completeExceptionally(failure);
  }

  @Override
  public void onComplete() {
    done.complete(result);
  }

  @Override
  public CompletionStage<byte[]> getBody() {
    return done;
  }
}
