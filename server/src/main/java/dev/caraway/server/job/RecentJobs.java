package dev.caraway.server.job;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One tenant's unfinished jobs, and a bounded memory of finished ones. Jobs with an idempotency key
 * are remembered session by session, so that a busy session cannot push out a quiet one's keys.
 */
final class RecentJobs {
  static final int REMEMBERED = 256;
  private static final int SMALL_RESULT_BYTES = 4096;
  private static final int LARGE_RESULTS = 4;
  private static final Duration LARGE_RESULT_LIFETIME = Duration.ofMinutes(5);
  private static final String ONE_SHOT = "";

  private final NavigableMap<String, TrackedJob> byId = new TreeMap<>();
  private final Map<Key, TrackedJob> byKey = new HashMap<>();
  private final Map<String, History> keyed = new HashMap<>();
  private final History unkeyed = new History();

  private record Key(String scope, String key) {}

  /** Finished jobs, oldest first, and those among them that hold a large result. */
  private static final class History {
    final Deque<TrackedJob> jobs = new ArrayDeque<>();
    final Deque<TrackedJob> large = new ArrayDeque<>();
  }

  /** Adds a job unless another has its key, and returns whichever of the two now has it. */
  synchronized TrackedJob add(TrackedJob job) {
    String key = job.key();
    TrackedJob holder =
        key == null ? job : byKey.computeIfAbsent(new Key(scope(job), key), k -> job);
    if (holder.equals(job)) {
      byId.put(job.summary().id(), job);
    }
    return holder;
  }

  synchronized void remove(TrackedJob job) {
    byId.remove(job.summary().id());
    String key = job.key();
    if (key != null) {
      byKey.remove(new Key(scope(job), key), job);
    }
  }

  synchronized @Nullable TrackedJob find(String id) {
    return byId.get(id);
  }

  synchronized List<JobSummary> list(String before, int limit) {
    return byId.headMap(before, false).descendingMap().values().stream()
        .filter(job -> !job.isStored())
        .limit(limit)
        .map(TrackedJob::summary)
        .toList();
  }

  /** Notes a job's end. A large result is kept only where a repeated key may ask for it. */
  synchronized void remember(TrackedJob job) {
    boolean large = job.resultBytes() > SMALL_RESULT_BYTES;
    History history =
        job.key() == null ? unkeyed : keyed.computeIfAbsent(scope(job), scope -> new History());
    if (large && job.key() == null) {
      job.dropResult();
    } else if (large) {
      history.large.add(job);
      if (history.large.size() > LARGE_RESULTS) {
        history.large.remove().dropResult();
      }
    }
    append(history, job);
  }

  private void append(History history, TrackedJob job) {
    history.jobs.add(job);
    if (history.jobs.size() > REMEMBERED) {
      TrackedJob oldest = history.jobs.remove();
      history.large.remove(oldest);
      remove(oldest);
      oldest.dropResult();
    }
  }

  /** Drops large results that have grown old, and the histories of sessions that have ended. */
  synchronized void tidy(Predicate<String> sessionIsOpen) {
    Instant old = Instant.now().minus(LARGE_RESULT_LIFETIME);
    for (String scope : List.copyOf(keyed.keySet())) {
      History history = requireNonNull(keyed.get(scope));
      boolean open = scope.equals(ONE_SHOT) || sessionIsOpen.test(scope);
      while (!history.large.isEmpty() && (!open || endedBefore(history.large.element(), old))) {
        history.large.remove().dropResult();
      }
      if (!open) {
        keyed.remove(scope);
        history.jobs.forEach(job -> append(unkeyed, job));
      }
    }
  }

  private static boolean endedBefore(TrackedJob job, Instant time) {
    return requireNonNull(job.summary().finished()).isBefore(time);
  }

  /** Answers those who wait for asynchronous jobs, which will not end in this process. */
  synchronized void wakeWaiters() {
    byId.values().stream().filter(TrackedJob::isDurable).forEach(TrackedJob::wakeWaiters);
  }

  synchronized void close() {
    byId.values().forEach(TrackedJob::dropResult);
  }

  private static String scope(TrackedJob job) {
    return requireNonNullElse(job.summary().session(), ONE_SHOT);
  }
}
