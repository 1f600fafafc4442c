package dev.caraway.server.storage;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The little that a server keeps in memory of each of the cluster's jobs. */
final class JobIndex {
  private final Ledger ledger;
  private final Map<String, Line> byId = new HashMap<>();
  private final Map<String, NavigableSet<String>> idsByTenant = new HashMap<>();
  private final Map<String, Integer> unfinishedByTenant = new HashMap<>();
  private final NavigableSet<Line> byEnd =
      new TreeSet<>(Comparator.comparingLong(Line::endMillis).thenComparing(Line::id));

  /** A job. Its end is {@link #UNFINISHED} until it has one. */
  record Line(String id, String tenant, long bytes, long endMillis) {
    static final long UNFINISHED = Long.MAX_VALUE;
  }

  JobIndex(Ledger ledger) {
    this.ledger = ledger;
  }

  synchronized void set(String id, @Nullable Line line) {
    Line old = line == null ? byId.remove(id) : byId.put(id, line);
    if (old != null) {
      count(old, -1);
      byEnd.remove(old);
      ids(old.tenant).remove(id);
    }
    if (line != null) {
      count(line, 1);
      byEnd.add(line);
      ids(line.tenant).add(id);
    }
  }

  private void count(Line line, int sign) {
    ledger.add(line.tenant, sign * line.bytes);
    if (line.endMillis == Line.UNFINISHED) {
      unfinishedByTenant.merge(line.tenant, sign, Integer::sum);
    }
  }

  private NavigableSet<String> ids(String tenant) {
    return idsByTenant.computeIfAbsent(tenant, name -> new TreeSet<>());
  }

  synchronized List<String> newestBefore(String tenant, String before, int limit) {
    return ids(tenant).headSet(before, false).descendingSet().stream().limit(limit).toList();
  }

  synchronized List<Line> endedBefore(long millis, int limit) {
    return byEnd.stream().takeWhile(line -> line.endMillis < millis).limit(limit).toList();
  }

  /** Oldest first. */
  synchronized List<String> unfinished() {
    return byEnd.tailSet(new Line("", "", 0, Line.UNFINISHED)).stream().map(Line::id).toList();
  }

  synchronized int countUnfinished(@Nullable String tenant) {
    return tenant == null
        ? unfinishedByTenant.values().stream().mapToInt(Integer::intValue).sum()
        : unfinishedByTenant.getOrDefault(tenant, 0);
  }
}
