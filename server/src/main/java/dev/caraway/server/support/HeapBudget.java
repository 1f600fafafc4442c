package dev.caraway.server.support;

import java.util.concurrent.atomic.AtomicLong;

/** A share of the heap that requests draw on, so that many together cannot exhaust it. */
public final class HeapBudget {
  /** So little is always granted, so that large requests never shut out small ones. */
  private static final int SMALL_BYTES = 8192;

  private final long capacity;
  private final AtomicLong taken = new AtomicLong();

  public HeapBudget(long capacity) {
    this.capacity = capacity;
  }

  public long capacity() {
    return capacity;
  }

  public long taken() {
    return taken.get();
  }

  public Lease lease() {
    return new Lease();
  }

  /** One holder's part of the budget. It starts empty. */
  public final class Lease implements AutoCloseable {
    private long held;

    private Lease() {}

    public synchronized boolean tryResize(long bytes) {
      long more = bytes - held;
      if (taken.addAndGet(more) > capacity && more > 0 && bytes > SMALL_BYTES) {
        taken.addAndGet(-more);
        return false;
      }
      held = bytes;
      return true;
    }

    /** Moves what this holds to a new lease, for work that outlasts its request. */
    public synchronized Lease handOver() {
      Lease next = new Lease();
      next.held = held;
      held = 0;
      return next;
    }

    /** Resizes, or refuses the request as {@code busy}. */
    public void resize(long bytes) {
      if (!tryResize(bytes)) {
        throw Problem.busy("The server's memory is taken by other requests. Try again shortly.");
      }
    }

    @Override
    public void close() {
      tryResize(0);
    }
  }
}
