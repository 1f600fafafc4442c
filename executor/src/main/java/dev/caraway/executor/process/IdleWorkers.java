package dev.caraway.executor.process;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Workers that wait for more work, each for its one owner. The longest idle go first.
 *
 * @param <T> a worker with what the host knows of it
 */
public final class IdleWorkers<T> implements AutoCloseable {
  private static final long MAX_IDLE_NANOS = TimeUnit.MINUTES.toNanos(5);

  private final int capacity;
  private final Function<T, Worker> process;
  private final Deque<Idle<T>> newestFirst = new ArrayDeque<>();
  private boolean closed;

  private record Idle<T>(String owner, T worker, long since) {}

  public IdleWorkers(int capacity, Function<T, Worker> process) {
    this.capacity = capacity;
    this.process = process;
  }

  public synchronized Optional<T> take(String owner) {
    expire();
    for (Iterator<Idle<T>> idle = newestFirst.iterator(); idle.hasNext(); ) {
      Idle<T> next = idle.next();
      if (next.owner().equals(owner)) {
        idle.remove();
        return Optional.of(next.worker());
      }
    }
    return Optional.empty();
  }

  public synchronized void put(String owner, T worker) {
    newestFirst.addFirst(new Idle<>(owner, worker, System.nanoTime()));
    expire();
  }

  /** Ends the workers that are too many, dead, or idle for too long. */
  public synchronized void expire() {
    long now = System.nanoTime();
    int kept = 0;
    for (Iterator<Idle<T>> idle = newestFirst.iterator(); idle.hasNext(); ) {
      Idle<T> next = idle.next();
      Worker worker = process.apply(next.worker());
      if (closed || kept == capacity || !worker.isAlive() || now - next.since() > MAX_IDLE_NANOS) {
        worker.close();
        idle.remove();
      } else {
        kept++;
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    expire();
  }
}
