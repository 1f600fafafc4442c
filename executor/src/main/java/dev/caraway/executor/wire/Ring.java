package dev.caraway.executor.wire;

import dev.caraway.stream.BufferedSink;
import dev.caraway.stream.ByteSource;
import dev.caraway.stream.Polling;
import dev.caraway.stream.SocketLink;
import java.io.EOFException;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Bytes on their way from one process to another, in memory that both map. Neither end makes a
 * system call while the other is awake, and a device reads and writes bulk data in place.
 *
 * <p>A ring has three words: how many bytes have ever been written, how many have been read, and
 * whether the reader sleeps. A kernel on a CPU can overwrite them, so each end keeps its own count
 * and checks the other's.
 */
final class Ring {
  static final int CAPACITY = 3 << 20;

  /** The most that either end handles at once, so that both can work at the same time. */
  private static final int RUN_BYTES = CAPACITY / 3;

  private static final int WRITTEN = 0;
  private static final int READ = 128;
  private static final int ASLEEP = 256;
  private static final int WORDS_BYTES = 4096;

  /** A link has two rings. The words of both come first, and then the bytes of both. */
  static final int LINK_WORDS_BYTES = 2 * WORDS_BYTES;

  static final int LINK_BYTES = LINK_WORDS_BYTES + 2 * CAPACITY;

  private static final long FIRST_NAP_NANOS = 10_000;
  private static final long LONGEST_NAP_NANOS = 5_000_000;
  private static final VarHandle WORDS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer words;
  private final ByteBuffer bytes;

  private Ring(ByteBuffer link, int index) {
    words = link.slice(index * WORDS_BYTES, WORDS_BYTES);
    bytes = link.slice(LINK_WORDS_BYTES + index * CAPACITY, CAPACITY);
  }

  /** The ring that the maker of the memory reads. */
  static Ring toHost(ByteBuffer link) {
    return new Ring(link, 0);
  }

  static Ring fromHost(ByteBuffer link) {
    return new Ring(link, 1);
  }

  /** The end that reads. While there is nothing, it sleeps on the socket. */
  static final class Reader implements ByteSource {
    private final Ring ring;
    private final SocketLink bell;
    private final Polling polling = new Polling();
    private long read;
    private long released;

    Reader(Ring ring, SocketLink bell) {
      this.ring = ring;
      this.bell = bell;
    }

    @Override
    public ByteBuffer next() throws IOException {
      return polling.await(this, this::sleep);
    }

    @Override
    public @Nullable ByteBuffer poll() throws IOException {
      if (released != read) {
        released = read;
        WORDS.setRelease(ring.words, READ, read);
      }
      long waiting = checked((long) WORDS.getVolatile(ring.words, WRITTEN) - read);
      if (waiting == 0) {
        return null;
      }
      ByteBuffer run = ring.run(read, waiting);
      read += run.remaining();
      return run;
    }

    private ByteBuffer sleep() throws IOException {
      ByteBuffer run = poll();
      while (run == null) {
        try {
          // This takes the rings of the bell that woke it before, and notices the other end's
          // death.
          bell.poll();
        } catch (IOException ended) {
          return Optional.ofNullable(poll()).orElseThrow(() -> ended);
        }
        WORDS.setVolatile(ring.words, ASLEEP, 1L);
        if ((long) WORDS.getVolatile(ring.words, WRITTEN) == read) {
          bell.awaitInput();
        }
        WORDS.setVolatile(ring.words, ASLEEP, 0L);
        run = poll();
      }
      return run;
    }
  }

  /** The end that writes. A full ring means a busy reader, so it just looks again after a nap. */
  static final class Writer extends BufferedSink {
    private final Ring ring;
    private final SocketLink bell;
    private final BooleanSupplier readerLives;
    private long written;

    Writer(Ring ring, SocketLink bell, BooleanSupplier readerLives) {
      this.ring = ring;
      this.bell = bell;
      this.readerLives = readerLives;
    }

    @Override
    protected ByteBuffer claim() throws IOException {
      long nap = FIRST_NAP_NANOS;
      while (checked(written - (long) WORDS.getAcquire(ring.words, READ)) > CAPACITY - RUN_BYTES) {
        if (!readerLives.getAsBoolean()) {
          throw new EOFException("the connection was closed");
        }
        LockSupport.parkNanos(nap);
        nap = Math.min(LONGEST_NAP_NANOS, nap + nap / 2);
      }
      return ring.run(written, RUN_BYTES);
    }

    @Override
    protected void send(ByteBuffer bytes) throws IOException {
      written += bytes.remaining();
      WORDS.setVolatile(ring.words, WRITTEN, written);
      if ((long) WORDS.getAndSet(ring.words, ASLEEP, 0L) != 0) {
        bell.sink().write(ByteBuffer.allocate(1));
        bell.sink().flush();
      }
    }
  }

  private ByteBuffer run(long position, long most) {
    int start = (int) (position % CAPACITY);
    return bytes.slice(start, (int) Math.min(Math.min(most, RUN_BYTES), CAPACITY - start));
  }

  private static long checked(long unread) throws ProtocolException {
    if (unread < 0 || unread > CAPACITY) {
      throw new ProtocolException("the shared memory has been overwritten");
    }
    return unread;
  }
}
