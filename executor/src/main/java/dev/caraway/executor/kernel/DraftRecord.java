package dev.caraway.executor.kernel;

import java.util.concurrent.atomic.AtomicInteger;

/** How the launches of a program's draft, its build without the optimiser, have gone. */
public final class DraftRecord {
  private static final long BRIEF_NANOS = 250_000_000;

  private final AtomicInteger uses = new AtomicInteger();
  private volatile boolean wasBrief;

  /** Counts a launch that runs the draft, and returns how many have. */
  public int noteUse() {
    return uses.incrementAndGet();
  }

  /** A draft gets one try, and more only while its launches are seen to be brief. */
  public boolean isWorthRunning() {
    return uses.get() == 0 || wasBrief;
  }

  /** Notes a launch's device time, or 0 if it was not timed. */
  public void noteTime(long nanos) {
    wasBrief = nanos > 0 && nanos < BRIEF_NANOS;
  }
}
