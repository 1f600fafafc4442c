package dev.caraway.executor.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/**
 * A blocking channel that polls before it sleeps, for as long as its waits are brief. Waking a
 * thread takes longer than a small launch. Polls that are in vain, as on a busy host, make polls
 * rarer.
 */
public final class PollingChannel implements ByteChannel {
  private static final Duration BRIEF = Duration.ofNanos(500_000);

  /** A client, the host, the worker and the driver each want a core at the same time. */
  private static final int BUSY_CORES = 4;

  private static final int FIRST_RESTRAINT = 16;
  private static final int MOST_RESTRAINT = 8192;

  private final SocketChannel socket;
  private final long briefNanos;

  /** How many brief waits must be slept through before the next poll. */
  private int briefWaitsOwed = FIRST_RESTRAINT;

  /** Grows with each poll in vain, and shrinks slowly, because one undoes the gain of many. */
  private int restraint;

  PollingChannel(SocketChannel socket, Duration brief) {
    this.socket = socket;
    this.briefNanos = brief.toNanos();
  }

  /** The socket itself, unless there are cores to spare. */
  public static ByteChannel over(SocketChannel socket) {
    return Runtime.getRuntime().availableProcessors() > BUSY_CORES
        ? new PollingChannel(socket, BRIEF)
        : socket;
  }

  @Override
  public int read(ByteBuffer into) throws IOException {
    long start = System.nanoTime();
    if (briefWaitsOwed == 0) {
      int count = poll(into, start);
      boolean inVain = count == 0 || !isBrief(start);
      restraint =
          inVain
              ? Math.min(MOST_RESTRAINT, 2 * restraint + FIRST_RESTRAINT)
              : Math.max(0, restraint - 1);
      briefWaitsOwed = inVain ? restraint : 0;
      if (count != 0) {
        return count;
      }
    }
    socket.configureBlocking(true);
    int count = socket.read(into);
    if (isBrief(start) && briefWaitsOwed > 0) {
      briefWaitsOwed--;
    }
    return count;
  }

  @SuppressWarnings("ThreadPriorityCheck")
  private int poll(ByteBuffer into, long start) throws IOException {
    socket.configureBlocking(false);
    int count = socket.read(into);
    while (count == 0 && isBrief(start)) {
      // The other end may be waiting for this very core.
      Thread.yield();
      count = socket.read(into);
    }
    return count;
  }

  private boolean isBrief(long start) {
    return System.nanoTime() - start < briefNanos;
  }

  @Override
  public int write(ByteBuffer from) throws IOException {
    int count = socket.write(from);
    if (count == 0) {
      socket.configureBlocking(true);
      count = socket.write(from);
    }
    return count;
  }

  @Override
  public boolean isOpen() {
    return socket.isOpen();
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
