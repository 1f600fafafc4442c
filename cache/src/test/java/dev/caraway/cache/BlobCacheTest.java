package dev.caraway.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BlobCacheTest {
  private static final String KEY = BlobCache.key("a");

  @TempDir Path folder;

  @Test
  void keysTellWherePartsEnd() {
    assertThat(BlobCache.key("ab", "c")).isNotEqualTo(BlobCache.key("a", "bc"));
    assertThatThrownBy(() -> open(1 << 20).getIfPresent("../x"))
        .isInstanceOf(IllegalArgumentException.class);
  }

  @Test
  void valuesComeFromComputingThenMemoryThenDisk() {
    BlobCache cache = open(1 << 20);
    assertThat(get(cache, "one").source()).isEqualTo(BlobCache.Source.COMPUTED);
    assertThat(get(cache, "two"))
        .isEqualTo(new BlobCache.Entry(text("one"), BlobCache.Source.MEMORY));
    assertThat(get(open(1 << 20), "three"))
        .isEqualTo(new BlobCache.Entry(text("one"), BlobCache.Source.DISK));
  }

  @Test
  void aKeyBeingComputedIsLeftOutOfLaterBatches() {
    BlobCache cache = open(1 << 20);
    String other = BlobCache.key("b");
    CompletableFuture<ByteBuffer> slow = new CompletableFuture<>();
    var first = cache.getAll(List.of(KEY), keys -> Map.of(KEY, slow));
    List<String> asked = new ArrayList<>();
    var second =
        cache.getAll(
            List.of(KEY, other),
            keys -> {
              asked.addAll(keys);
              return Map.of(other, CompletableFuture.completedFuture(text("b")));
            });
    first.get(KEY).cancel(false);
    slow.complete(text("a"));
    assertThat(asked).containsExactly(other);
    assertThat(second.get(KEY).join().value()).isEqualTo(text("a"));
  }

  @Test
  void aFailureIsNotRemembered() {
    BlobCache cache = open(1 << 20);
    var failed =
        cache.getAll(
            List.of(KEY),
            keys -> {
              throw new IllegalStateException("no");
            });
    assertThatThrownBy(failed.get(KEY)::join).hasCauseInstanceOf(IllegalStateException.class);
    assertThat(get(cache, "one").source()).isEqualTo(BlobCache.Source.COMPUTED);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 5, 10})
  void aCutFileIsComputedAgain(int length) throws IOException {
    open(1 << 20).put(KEY, text("value"));
    Path file = folder.resolve(KEY + ".entry");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), length));
    assertThat(get(open(1 << 20), "again").value()).isEqualTo(text("again"));
  }

  @Test
  void theLeastRecentlyUsedLeaveTheDiskFirstEvenAfterARestart() {
    List<String> keys = Stream.of("0", "1", "2").map(BlobCache::key).toList();
    at(1).put(keys.get(0), text("0"));
    at(2).put(keys.get(1), text("1"));
    assertThat(at(3).getIfPresent(keys.get(0))).isPresent();
    at(4).put(keys.get(2), text("2"));
    BlobCache cache = at(5);
    assertThat(keys.stream().filter(key -> cache.getIfPresent(key).isPresent()))
        .containsExactly(keys.get(0), keys.get(2));
    assertThat(cache.diskBytes()).isEqualTo(8192);
  }

  @Test
  void anUnusableFolderOnlyCostsHits() throws IOException {
    Path file = Files.writeString(folder.resolve("file"), "");
    BlobCache cache = new BlobCache(file, 1 << 20, 1 << 20, Clock.systemUTC());
    assertThat(get(cache, "one").value()).isEqualTo(text("one"));
    assertThat(get(cache, "two").source()).isEqualTo(BlobCache.Source.MEMORY);
  }

  private BlobCache open(long diskBytes) {
    return new BlobCache(folder, 1 << 20, diskBytes, Clock.systemUTC());
  }

  private BlobCache at(int day) {
    Instant now = Instant.EPOCH.plus(Duration.ofDays(day));
    return new BlobCache(folder, 1 << 20, 8192, Clock.fixed(now, ZoneOffset.UTC));
  }

  private static BlobCache.Entry get(BlobCache cache, String value) {
    return cache
        .getAll(List.of(KEY), keys -> Map.of(KEY, CompletableFuture.completedFuture(text(value))))
        .get(KEY)
        .join();
  }

  private static ByteBuffer text(String value) {
    return ByteBuffer.wrap(value.getBytes(UTF_8));
  }
}
