package dev.caraway.cluster.host;

import dev.caraway.cache.SharedStore;
import dev.caraway.cluster.nats.Broker;
import dev.caraway.cluster.nats.ObjectBucket;
import dev.caraway.cluster.nats.Store;
import dev.caraway.cluster.nats.Table;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Built kernels in the cluster's object store. Trouble with it only costs a build. */
final class SharedKernels implements SharedStore {
  private static final Logger log = LoggerFactory.getLogger(SharedKernels.class);

  private final String node;
  private final ObjectBucket kernels;
  private final Table<String> builders;
  private final Set<String> claimed = ConcurrentHashMap.newKeySet();

  SharedKernels(Broker broker, String node) {
    this.node = node;
    kernels = new ObjectBucket(broker, Store.KERNELS, Duration.ZERO);
    builders = new Table<>(broker, Store.BUILDS, String.class).impatient();
  }

  @Override
  public Optional<ByteBuffer> read(String key) {
    return orElse(() -> kernels.get(key), Optional.empty());
  }

  @Override
  public void write(String key, ByteBuffer value) {
    ifPossible(() -> kernels.put(key, value));
  }

  @Override
  public void delete(String key) {
    ifPossible(() -> kernels.delete(key));
  }

  @Override
  public boolean claim(String key) {
    boolean granted = orElse(() -> builders.putIfAbsent(key, node).equals(node), true);
    if (granted) {
      claimed.add(key);
    }
    return granted;
  }

  @Override
  public void release(String key) {
    claimed.remove(key);
    ifPossible(() -> builders.delete(key));
  }

  /** NATS drops the claims that are not renewed. */
  void renewClaims() {
    ifPossible(() -> claimed.forEach(key -> builders.put(key, node)));
  }

  private static void ifPossible(Runnable action) {
    orElse(Executors.callable(action, true), false);
  }

  private static <T> T orElse(Callable<T> action, T fallback) {
    try {
      return action.call();
    } catch (Exception failure) {
      log.warn("Cannot share built kernels: {}", failure.getMessage());
      return fallback;
    }
  }
}
