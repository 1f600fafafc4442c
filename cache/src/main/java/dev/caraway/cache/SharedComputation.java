package dev.caraway.cache;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Fetches what another host has computed, waits for what one is computing, and does the rest. */
final class SharedComputation implements Runnable {
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private final SharedStore store;
  private final BlobCache.Computation computation;
  private final Map<String, CompletableFuture<BlobCache.Entry>> open = new LinkedHashMap<>();

  private SharedComputation(SharedStore store, BlobCache.Computation computation) {
    this.store = store;
    this.computation = computation;
  }

  static Map<String, CompletableFuture<BlobCache.Entry>> start(
      List<String> keys, SharedStore store, BlobCache.Computation computation) {
    SharedComputation work = new SharedComputation(store, computation);
    keys.forEach(key -> work.open.put(key, new CompletableFuture<>()));
    Map<String, CompletableFuture<BlobCache.Entry>> entries = Map.copyOf(work.open);
    Thread thread = new Thread(work, "caraway-shared-cache");
    thread.setDaemon(true);
    thread.start();
    return entries;
  }

  @Override
  public void run() {
    while (true) {
      List<String> claimed = new ArrayList<>();
      for (String key : List.copyOf(open.keySet())) {
        if (!fetch(key) && store.claim(key)) {
          // Its last holder may have finished between the look and the claim.
          if (fetch(key)) {
            store.release(key);
          } else {
            claimed.add(key);
          }
        }
      }
      if (!claimed.isEmpty()) {
        compute(claimed);
      }
      if (open.isEmpty()) {
        return;
      }
      LockSupport.parkNanos(POLL_NANOS);
    }
  }

  private boolean fetch(String key) {
    Optional<ByteBuffer> found = store.read(key);
    found.ifPresent(value -> take(key).complete(new BlobCache.Entry(value, BlobCache.Source.DISK)));
    return found.isPresent();
  }

  private void compute(List<String> keys) {
    Map<String, CompletableFuture<ByteBuffer>> started = new HashMap<>();
    try {
      started.putAll(computation.start(keys));
    } catch (RuntimeException | Error failure) {
      keys.forEach(key -> started.put(key, CompletableFuture.failedFuture(failure)));
    }
    for (String key : keys) {
      CompletableFuture<BlobCache.Entry> entry = take(key);
      var unused =
          requireNonNull(started.get(key))
              .whenComplete(
                  (value, failure) -> {
                    if (failure == null) {
                      entry.complete(new BlobCache.Entry(value.slice(), BlobCache.Source.COMPUTED));
                      store.write(key, value.slice());
                    } else {
                      entry.completeExceptionally(failure);
                    }
                    store.release(key);
                  });
    }
  }

  private CompletableFuture<BlobCache.Entry> take(String key) {
    return requireNonNull(open.remove(key));
  }
}
