package dev.caraway.server.support;

import dev.caraway.cluster.nats.StorageFullException;
import dev.caraway.executor.ExecutorException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Background work. A chore that fails is logged, and one that repeats still runs again. */
public final class Chores implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Chores.class);
  private static final int THREADS = 3;

  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(THREADS, daemons("chores"));

  public static ThreadFactory daemons(String name) {
    return work -> {
      Thread thread = new Thread(work, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Runs now, and again that long after each end. */
  public void every(Duration pause, Runnable chore) {
    var unused =
        threads.scheduleWithFixedDelay(logged(chore), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private static Runnable logged(Runnable chore) {
    return () -> {
      try {
        chore.run();
      } catch (Problem | ExecutorException | StorageFullException passing) {
        LOG.warn("Background work must wait: {}", passing.getMessage());
      } catch (RuntimeException | Error failure) {
        LOG.error("Background work failed", failure);
      }
    };
  }

  @Override
  public void close() {
    finish(threads);
  }

  /** Lets the work that has been handed over end, for ten seconds at most. */
  public static void finish(ExecutorService threads) {
    threads.shutdown();
    try {
      threads.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException hurry) {
      Thread.currentThread().interrupt();
    }
  }
}
