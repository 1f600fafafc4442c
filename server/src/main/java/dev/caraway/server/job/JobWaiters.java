package dev.caraway.server.job;

import dev.caraway.executor.ErrorCode;
import dev.caraway.server.support.Problem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Lets requests wait for news of jobs that run on any server. */
final class JobWaiters {
  /** News can be missed while NATS is away. */
  private static final long LOOK_AGAIN_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final Map<String, List<Semaphore>> byJob = new ConcurrentHashMap<>();

  void await(String id, Duration patience, BooleanSupplier done) {
    if (patience.isZero()) {
      return;
    }
    long end = System.nanoTime() + patience.toNanos();
    Semaphore news = new Semaphore(0);
    byJob.merge(
        id, List.of(news), (others, own) -> Stream.concat(others.stream(), own.stream()).toList());
    try {
      while (end - System.nanoTime() > 0 && !done.getAsBoolean()) {
        var unused =
            news.tryAcquire(
                Math.min(LOOK_AGAIN_NANOS, end - System.nanoTime()), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw Problem.of(ErrorCode.NO_DEVICE, "The server is stopping.");
    } finally {
      byJob.computeIfPresent(
          id,
          (job, all) ->
              all.size() == 1 ? null : all.stream().filter(other -> !other.equals(news)).toList());
    }
  }

  void wake(String id) {
    byJob.getOrDefault(id, List.of()).forEach(Semaphore::release);
  }

  void wakeAll() {
    byJob.keySet().forEach(this::wake);
  }
}
