package dev.caraway.executor.core;

import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.Slot;
import dev.caraway.executor.Threads;
import dev.caraway.executor.device.StreamPeer;
import dev.caraway.executor.wire.Stop;
import dev.caraway.stream.Event;
import dev.caraway.stream.FrameInput;
import dev.caraway.stream.FrameOutput;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Tells an outside client what comes of its commands, as it happens. As the {@link Slot} of those
 * commands, it also learns when one waits for a build.
 */
final class ClientEvents implements SessionCore.Listener, Slot {
  private static final Duration TICK = Duration.ofMillis(500);
  private static final Duration LAST_WORDS = Duration.ofSeconds(2);

  private final SessionCore core;
  private final StreamPeer peer;
  private final FrameOutput out;
  private final Cancellation cancellation;
  private final Failures failures;
  private final long limitMillis;
  private final ReentrantLock writing = new ReentrantLock();
  private final Queue<ExecutorException> refusals = new ConcurrentLinkedQueue<>();
  private final CountDownLatch ended = new CountDownLatch(1);
  private volatile long completed;
  private volatile long handling;
  private volatile String building = "";
  private volatile boolean over;
  private String launching = "";
  private long handlingAtLastTick;

  ClientEvents(SessionCore core, AddressSpace space, StreamPeer peer, Cancellation cancellation) {
    this.core = core;
    this.peer = peer;
    this.cancellation = cancellation;
    out = peer.events();
    limitMillis = core.device().settings().maxTimeout().toMillis();
    failures = new Failures(core, space, cancellation, this::timeLimit, false);
  }

  private ExecutorException timeLimit() {
    return new ExecutorException(
        ErrorCode.TIME_LIMIT,
        "A command ran past the server's limit of " + limitMillis + " ms, and was stopped.");
  }

  /** For a command that the host sends in parts, each of which the worker times by itself. */
  TimeLeft timeLeft() {
    return new TimeLeft(limitMillis, this::timeLimit, left -> {});
  }

  void start() {
    // The worker keeps the time limit, and a client may be silent for as long as it likes.
    core.worker().allow(Duration.ofNanos(Long.MAX_VALUE));
    core.listen(this);
    core.beginStream(limitMillis);
    core.worker().retain();
    Threads.named("stream-events").newThread(this::pump).start();
  }

  /** Notes the command in hand; 0 for none. */
  void handling(long sequence) {
    handling = sequence;
    launching = "";
    if (!building.isEmpty()) {
      building = "";
    }
  }

  void launching(String kernel) {
    launching = kernel;
  }

  @Override
  public void release() {
    building = launching;
    core.flush();
  }

  @Override
  public void reclaim() {}

  /** Keeps a failure until the worker says that its turn has come. */
  void refused(ExecutorException failure) {
    refusals.add(failure);
  }

  void answer(long sequence, Event event) throws IOException {
    say(sequence, event);
    flush();
  }

  /** Gives the reason that the session ends, unless one has been given. */
  void end(long sequence, ExecutorException why) {
    writing.lock();
    try {
      answer(sequence, why.toEvent(true));
    } catch (IOException gone) {
      // Nobody is left to be told.
    } finally {
      over = true;
      writing.unlock();
    }
  }

  /**
   * Ends the worker and the connection. A worker that has just died gets a moment to be explained.
   */
  void close() {
    try {
      if (core.worker().isAlive() || !ended.await(LAST_WORDS.toMillis(), TimeUnit.MILLISECONDS)) {
        over = true;
      }
    } catch (InterruptedException hurry) {
      Thread.currentThread().interrupt();
    }
    core.worker().close();
    peer.close();
  }

  @Override
  public void data(long sequence, long bytes, FrameInput bulk) throws IOException {
    writing.lock();
    try {
      StreamPeer.passData(sequence, bytes, bulk, out);
    } finally {
      writing.unlock();
    }
  }

  @Override
  public void printed(long sequence, String text) throws IOException {
    say(sequence, new Event.Printed(text));
  }

  @Override
  public void stopped(long sequence, Stop stop) throws IOException {
    ExecutorException refusal = stop.kind() == Stop.Kind.REFUSED ? refusals.poll() : null;
    ExecutorException why = refusal == null ? failures.of(sequence, stop) : refusal;
    if (stop.kind().endsWorker()) {
      end(sequence, why);
    } else {
      say(sequence, why.toEvent(false));
    }
  }

  @Override
  public void completed(long sequence, long nanos) throws IOException {
    say(sequence, new Event.Completed(nanos));
    synchronized (this) {
      completed = sequence;
      notifyAll();
    }
  }

  long lastCompleted() {
    return completed;
  }

  synchronized void awaitCompleted(long sequence) throws IOException {
    try {
      while (completed < sequence) {
        if (ended.getCount() == 0) {
          throw new EOFException("the stream has ended");
        }
        wait();
      }
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private void pump() {
    ExecutorService ticker = Threads.every(TICK, "stream-ticks", this::tick);
    try {
      core.pump(this::flush);
    } catch (IOException gone) {
      if (!over) {
        boolean closed = core.worker().wasClosed();
        end(
            completed + 1,
            closed
                ? new ExecutorException(ErrorCode.SESSION_LOST, "The session was closed.")
                : failures.workerLost());
      }
    } finally {
      ticker.shutdown();
      stop();
      core.worker().release();
      synchronized (this) {
        ended.countDown();
        notifyAll();
      }
    }
  }

  /** A connection that is not being read shows its end only to a write. */
  private void tick() {
    long now = handling;
    if (now != 0 && now == handlingAtLastTick && writing.tryLock()) {
      try {
        answer(now, new Event.Busy(building));
      } catch (IOException gone) {
        stop();
      } finally {
        writing.unlock();
      }
    }
    handlingAtLastTick = now;
  }

  private void stop() {
    cancellation.cancel();
    core.worker().close();
    peer.close();
  }

  private void say(long sequence, Event event) throws IOException {
    toClient(() -> out.write(sequence, event));
  }

  private void flush() throws IOException {
    toClient(out::flush);
  }

  private interface Output {
    void write() throws IOException;
  }

  private void toClient(Output output) throws IOException {
    writing.lock();
    try {
      if (over) {
        throw new EOFException("the stream has ended");
      }
      output.write();
    } catch (IOException gone) {
      over = true;
      throw gone;
    } finally {
      writing.unlock();
    }
  }
}
