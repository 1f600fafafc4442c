package dev.caraway.executor.worker;

import dev.caraway.executor.wire.Batch;
import dev.caraway.executor.wire.Connection;
import dev.caraway.executor.wire.Outcome;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Watches the main thread, which may be stuck inside the driver. Standard input carries the numbers
 * of cancelled batches, and ends when the host does, however that died.
 */
final class Supervisor {
  private static final long TICK_MILLIS = 50;
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final Connection connection;
  private volatile long cancelledBatch = -1;
  private volatile long batch;
  private volatile long deadline;
  private @Nullable IntSupplier runningStep;
  private boolean stopping;
  private long stoppingSince;

  private Supervisor(Connection connection) {
    this.connection = connection;
  }

  static Supervisor start(Connection connection) {
    Supervisor supervisor = new Supervisor(connection);
    new Thread(supervisor::listen, "host-listener").start();
    new Thread(supervisor::watch, "step-watcher").start();
    // A terminal or a service manager signals the whole group. The host drains, and then ends us.
    Runtime.getRuntime().addShutdownHook(new Thread(new Semaphore(0)::acquireUninterruptibly));
    return supervisor;
  }

  /** Until {@link #endSteps}, the connection is the supervisor's. */
  synchronized void beginSteps(Batch running, IntSupplier step) {
    batch = running.number();
    deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(running.timeoutMillis());
    runningStep = step;
    stopping = false;
  }

  synchronized void endSteps() {
    runningStep = null;
  }

  boolean shouldStop() {
    return cancelledBatch == batch || isPastDeadline();
  }

  boolean isPastDeadline() {
    return System.nanoTime() - deadline > 0;
  }

  private void listen() {
    try {
      DataInputStream host = new DataInputStream(System.in);
      while (true) {
        cancelledBatch = host.readLong();
      }
    } catch (IOException hostHasGone) {
      Runtime.getRuntime().halt(0);
    }
  }

  private void watch() {
    try {
      while (true) {
        Thread.sleep(TICK_MILLIS);
        giveUpIfStuck();
      }
    } catch (IOException | InterruptedException failure) {
      Runtime.getRuntime().halt(WorkerMain.FAILED_STATUS);
    }
  }

  private synchronized void giveUpIfStuck() throws IOException {
    if (runningStep == null || !shouldStop()) {
      return;
    }
    if (!stopping) {
      stopping = true;
      stoppingSince = System.nanoTime();
    } else if (System.nanoTime() - stoppingSince > GRACE_NANOS) {
      connection.send(Outcome.of(Outcome.Kind.STUCK, runningStep.getAsInt(), "").toFrame());
      connection.flush();
      Runtime.getRuntime().halt(0);
    }
  }
}
