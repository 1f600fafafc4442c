package dev.caraway.executor.worker;

import static java.util.Objects.requireNonNullElse;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The unused ranges of one slab. */
final class FreeList {
  private final NavigableMap<Long, Long> lengthsByStart = new TreeMap<>();

  FreeList(long capacity) {
    lengthsByStart.put(0L, capacity);
  }

  /** The start of the first range that is long enough, which is then in use; or -1. */
  long take(long length) {
    Map.Entry<Long, Long> range = lengthsByStart.firstEntry();
    while (range != null && range.getValue() < length) {
      range = lengthsByStart.higherEntry(range.getKey());
    }
    if (range == null) {
      return -1;
    }
    lengthsByStart.remove(range.getKey());
    if (range.getValue() > length) {
      lengthsByStart.put(range.getKey() + length, range.getValue() - length);
    }
    return range.getKey();
  }

  void giveBack(long start, long length) {
    long merged = length + requireNonNullElse(lengthsByStart.remove(start + length), 0L);
    Map.Entry<Long, Long> before = lengthsByStart.lowerEntry(start);
    if (before != null && before.getKey() + before.getValue() == start) {
      lengthsByStart.put(before.getKey(), before.getValue() + merged);
    } else {
      lengthsByStart.put(start, merged);
    }
  }
}
