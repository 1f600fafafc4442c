package dev.caraway.executor.local;

import dev.caraway.executor.BufferInfo;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.job.ElementType;
import dev.caraway.executor.wire.Span;
import dev.caraway.translator.abi.Pointers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one worker's memory holds, by name. Changes count only once {@link #commit}ted, because the
 * worker may find no room for them. It is not thread-safe, except where it says so.
 */
final class AddressSpace {
  private static final int MAX_ALLOCATIONS = 1 << 18;

  private final long maxBufferBytes;
  private final long maxBytes;
  private final BitSet numbers = new BitSet();
  private final Map<Object, Region> regions = new LinkedHashMap<>();
  private final Map<Object, Region> pending = new LinkedHashMap<>();
  private final List<Span> created = new ArrayList<>();
  private final List<Region> retired = new ArrayList<>();
  private final List<Region> temporaries = new ArrayList<>();
  private volatile List<BufferInfo> buffers = List.of();
  private volatile long bytes;
  private long pendingBytes;
  private long @Nullable [] sizes;

  /** An allocation. */
  record Region(long pointer, long bytes, ElementType type) {
    Span span() {
      return new Span(pointer, bytes);
    }

    int number() {
      return Pointers.allocation(pointer);
    }
  }

  /** The name of a texture's descriptor, which lasts as long as the buffer that it describes. */
  record TextureName(int buffer, ByteBuffer descriptor) {}

  AddressSpace(long maxBufferBytes, long maxBytes) {
    this.maxBufferBytes = maxBufferBytes;
    this.maxBytes = maxBytes;
    numbers.set(0, Pointers.FIRST_ALLOCATION);
  }

  /** Finds a buffer by its name, or anything else by what it was created under. */
  @Nullable Region find(Object name) {
    Region changed = pending.get(name);
    return changed == null ? regions.get(name) : changed;
  }

  Optional<BufferInfo> bufferAt(int number) {
    return Stream.concat(pending.entrySet().stream(), regions.entrySet().stream())
        .filter(entry -> entry.getKey() instanceof String && entry.getValue().number() == number)
        .map(e -> new BufferInfo(e.getKey().toString(), e.getValue().type, e.getValue().bytes))
        .findFirst();
  }

  /** Makes or replaces a region. One that keeps its size keeps its address. */
  Region create(Object name, long size, ElementType type, boolean temporary) {
    Region old = temporary ? null : regions.get(name);
    Region region;
    if (old != null && old.bytes == size) {
      region = new Region(old.pointer, size, type);
    } else {
      region = new Region(allocate(name, size), size, type);
      if (old != null) {
        retired.add(old);
      }
    }
    pending.put(name, region);
    if (temporary) {
      temporaries.add(region);
    }
    return region;
  }

  void delete(Region region) {
    retired.add(region);
  }

  /**
   * The size of each allocation by its number, as the steps will find it. Later jobs do not change
   * the answer.
   */
  IntToLongFunction sizes() {
    if (sizes == null) {
      long[] table = new long[2 * numbers.length()];
      regions.values().forEach(region -> table[region.number()] = region.bytes);
      pending.values().forEach(region -> table[region.number()] = region.bytes);
      retired().forEach(number -> table[number] = 0);
      sizes = table;
    }
    long[] snapshot = sizes;
    return number -> number >= 0 && number < snapshot.length ? snapshot[number] : 0;
  }

  List<Span> created() {
    return List.copyOf(created);
  }

  /** The allocations that end before the steps. */
  List<Integer> retired() {
    return withTextures(retired);
  }

  /** The allocations that end after the steps. */
  List<Integer> temporaries() {
    return withTextures(temporaries);
  }

  void commit() {
    if (pending.isEmpty() && retired.isEmpty()) {
      return;
    }
    Set<Integer> ended = new HashSet<>(retired());
    ended.addAll(temporaries());
    pending.values().removeIf(region -> ended.contains(region.number()));
    regions.values().removeIf(region -> ended.contains(region.number()));
    regions.putAll(pending);
    ended.forEach(numbers::clear);
    List<BufferInfo> named = new ArrayList<>();
    regions.forEach(
        (name, region) -> {
          if (name instanceof String buffer) {
            named.add(new BufferInfo(buffer, region.type, region.bytes));
          }
        });
    buffers = Collections.unmodifiableList(named);
    bytes = regions.values().stream().mapToLong(Region::bytes).sum();
    forgetChanges();
  }

  /** Drops what has not been committed. */
  void rollBack() {
    created.forEach(span -> numbers.clear(Pointers.allocation(span.pointer())));
    forgetChanges();
  }

  /** Any thread may ask. */
  List<BufferInfo> buffers() {
    return buffers;
  }

  /** Any thread may ask. */
  long bytes() {
    return bytes;
  }

  private long allocate(Object name, long size) {
    String what = name instanceof String ? "Buffer '" + name + "'" : "The job's working memory";
    if (size > maxBufferBytes) {
      throw new ExecutorException(
          ErrorCode.OUT_OF_MEMORY,
          "%s needs %d bytes, and the device allows %d in one piece."
              .formatted(what, size, maxBufferBytes));
    }
    pendingBytes += size;
    if (bytes + pendingBytes > maxBytes) {
      throw new ExecutorException(
          ErrorCode.OUT_OF_MEMORY,
          "%s brings the memory to %d bytes, past the %d that can be had."
              .formatted(what, bytes + pendingBytes, maxBytes));
    }
    int number = numbers.nextClearBit(0);
    if (number >= MAX_ALLOCATIONS) {
      throw new ExecutorException(
          ErrorCode.TOO_LARGE,
          "A session may hold " + MAX_ALLOCATIONS + " buffers, textures and modules in all.");
    }
    numbers.set(number);
    if (sizes != null && !created.isEmpty() && number < sizes.length && !(name instanceof String)) {
      // This job's own table, which gains what its steps turn out to need.
      sizes[number] = size;
    } else {
      sizes = null;
    }
    created.add(new Span(Pointers.of(number, 0), size));
    return Pointers.of(number, 0);
  }

  private List<Integer> withTextures(List<Region> ending) {
    if (ending.isEmpty()) {
      return List.of();
    }
    Set<Integer> ended = new LinkedHashSet<>();
    ending.forEach(region -> ended.add(region.number()));
    BiConsumer<Object, Region> follow =
        (name, region) -> {
          if (name instanceof TextureName texture && ended.contains(texture.buffer())) {
            ended.add(region.number());
          }
        };
    regions.forEach(follow);
    pending.forEach(follow);
    return List.copyOf(ended);
  }

  private void forgetChanges() {
    if (!created.isEmpty() || !retired.isEmpty()) {
      sizes = null;
    }
    pending.clear();
    created.clear();
    retired.clear();
    temporaries.clear();
    pendingBytes = 0;
  }
}
