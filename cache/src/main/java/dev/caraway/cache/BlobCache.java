package dev.caraway.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Clock;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Byte strings by key, bounded in memory and on disk. It is thread-safe, and a missing value is
 * computed once however many callers want it. Trouble with the disk only costs hits.
 */
public final class BlobCache {
  private static final Pattern KEY = Pattern.compile("[0-9a-f]{64}");
  private static final int ENTRY_OVERHEAD_BYTES = 200;

  private final Cache<String, ByteBuffer> memory;
  private final DiskStore disk;
  private final @Nullable SharedStore shared;
  private final ConcurrentMap<String, CompletableFuture<Entry>> pending = new ConcurrentHashMap<>();

  /** Where a value was found. What another host computed counts as found on disk. */
  public enum Source {
    MEMORY,
    DISK,
    COMPUTED
  }

  /** A value, read-only, and where it was found. */
  public record Entry(ByteBuffer value, Source source) {
    @Override
    public ByteBuffer value() {
      return value.asReadOnlyBuffer();
    }
  }

  /** Starts to compute values, and returns a future for each of the keys. */
  public interface Computation {
    Map<String, CompletableFuture<ByteBuffer>> start(List<String> keys);
  }

  /** The clock orders entries on disk by last use, across restarts. */
  public BlobCache(Path directory, long memoryBytes, long diskBytes, Clock clock) {
    this(directory, memoryBytes, diskBytes, clock, null);
  }

  /** With a shared store, a value is computed once among all the caches that use it. */
  public BlobCache(
      Path directory, long memoryBytes, long diskBytes, Clock clock, @Nullable SharedStore shared) {
    this.shared = shared;
    memory =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(memoryBytes)
            .weigher((String key, ByteBuffer value) -> value.capacity() + ENTRY_OVERHEAD_BYTES)
            .build();
    disk = new DiskStore(directory, diskBytes, clock);
  }

  /** The key of a list of texts. Different lists have different keys. */
  public static String key(String... parts) {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException impossible) {
      throw new IllegalStateException(impossible);
    }
    for (String part : parts) {
      byte[] bytes = part.getBytes(UTF_8);
      digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).flip());
      digest.update(bytes);
    }
    return HexFormat.of().formatHex(digest.digest());
  }

  public Optional<Entry> getIfPresent(String key) {
    Optional<Entry> own = getOwn(key);
    if (own.isPresent() || shared == null) {
      return own;
    }
    return shared.read(key).map(value -> keep(key, new Entry(value, Source.DISK)));
  }

  private Optional<Entry> getOwn(String key) {
    ByteBuffer held = memory.getIfPresent(checked(key));
    if (held != null) {
      return Optional.of(new Entry(held, Source.MEMORY));
    }
    Optional<ByteBuffer> stored = disk.read(key);
    stored.ifPresent(value -> memory.put(key, value));
    return stored.map(value -> new Entry(value, Source.DISK));
  }

  /**
   * Finds values, and computes together those that are neither held nor being computed. A failure
   * reaches everyone who waits for that key, and is not remembered.
   */
  public Map<String, CompletableFuture<Entry>> getAll(
      Collection<String> keys, Computation computation) {
    keys.forEach(BlobCache::checked);
    Map<String, CompletableFuture<Entry>> results = new LinkedHashMap<>();
    Map<String, CompletableFuture<Entry>> claims = new LinkedHashMap<>();
    try {
      for (String key : new LinkedHashSet<>(keys)) {
        CompletableFuture<Entry> claim = new CompletableFuture<>();
        CompletableFuture<Entry> earlier = pending.putIfAbsent(key, claim);
        results.put(key, requireNonNullElse(earlier, claim).copy());
        if (earlier == null) {
          claims.put(key, claim);
          Optional<Entry> found = getOwn(key);
          if (found.isPresent()) {
            claims.remove(key);
            pending.remove(key);
            claim.complete(found.get());
          }
        }
      }
      if (!claims.isEmpty()) {
        Map<String, CompletableFuture<Entry>> started =
            start(List.copyOf(claims.keySet()), computation);
        claims.forEach((key, claim) -> settle(key, claim, requireNonNull(started.get(key))));
      }
    } catch (RuntimeException | Error failure) {
      claims.forEach((key, claim) -> settle(key, claim, CompletableFuture.failedFuture(failure)));
    }
    return results;
  }

  /** Stores a value. The caller must not change it afterwards. */
  public void put(String key, ByteBuffer value) {
    keep(checked(key), new Entry(value, Source.COMPUTED));
    if (shared != null) {
      shared.write(key, value.slice());
    }
  }

  public void invalidate(String key) {
    disk.delete(checked(key));
    memory.invalidate(key);
    if (shared != null) {
      shared.delete(key);
    }
  }

  /** The space that entries take on disk. */
  public long diskBytes() {
    return disk.bytes();
  }

  private Map<String, CompletableFuture<Entry>> start(List<String> keys, Computation computation) {
    if (shared != null) {
      return SharedComputation.start(keys, shared, computation);
    }
    Map<String, CompletableFuture<Entry>> entries = new LinkedHashMap<>();
    computation
        .start(keys)
        .forEach(
            (key, computed) ->
                entries.put(
                    key, computed.thenApply(value -> new Entry(value.slice(), Source.COMPUTED))));
    return entries;
  }

  private Entry keep(String key, Entry entry) {
    memory.put(key, entry.value.slice());
    disk.write(key, entry.value.slice());
    return entry;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The claim carries the outcome.
  private void settle(String key, CompletableFuture<Entry> claim, CompletableFuture<Entry> found) {
    found
        .thenApply(entry -> keep(key, entry))
        .whenComplete(
            (entry, failure) -> {
              pending.remove(key, claim);
              if (failure == null) {
                claim.complete(entry);
              } else {
                claim.completeExceptionally(failure);
              }
            });
  }

  private static String checked(String key) {
    if (!KEY.matcher(key).matches()) {
      throw new IllegalArgumentException("not a result of BlobCache.key: " + key);
    }
    return key;
  }
}
