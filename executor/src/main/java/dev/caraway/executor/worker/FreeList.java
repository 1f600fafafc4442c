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
    for (Map.Entry<Long, Long> range : lengthsByStart.entrySet()) {
      long start = range.getKey();
      long rest = range.getValue() - length;
      if (rest >= 0) {
        lengthsByStart.remove(start);
        if (rest > 0) {
          lengthsByStart.put(start + length, rest);
        }
        return start;
      }
    }
    return -1;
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
