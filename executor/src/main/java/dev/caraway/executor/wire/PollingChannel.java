package dev.caraway.executor.wire;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;

/**
 * A blocking channel that polls before it sleeps, for as long as its waits are brief. Waking a
 * thread takes longer than a small launch. One long wait ends the polling until a brief one.
 */
public final class PollingChannel implements ByteChannel {
  private static final Duration BRIEF = Duration.ofNanos(500_000);

  /** A client, the host, the worker and the driver each want a core at the same time. */
  private static final int BUSY_CORES = 4;

  private final SocketChannel socket;
  private final long briefNanos;
  private boolean lastWaitWasBrief;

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
    if (lastWaitWasBrief) {
      socket.configureBlocking(false);
      do {
        int count = socket.read(into);
        if (count != 0) {
          return count;
        }
        Thread.onSpinWait();
      } while (System.nanoTime() - start < briefNanos);
    }
    socket.configureBlocking(true);
    int count = socket.read(into);
    lastWaitWasBrief = System.nanoTime() - start < briefNanos;
    return count;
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
