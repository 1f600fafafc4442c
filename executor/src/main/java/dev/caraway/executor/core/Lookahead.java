package dev.caraway.executor.core;

import java.util.concurrent.TimeUnit;

/**
 * How far a stream's host has planned ahead of its device. A launch gets its program when it is
 * planned, so one that is planned long before it runs would miss a variant that is built meanwhile.
 */
final class Lookahead {
  private static final int ALWAYS_ALLOWED = 16;
  private static final long MOST_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** What a kernel that has never been timed is taken to need. */
  private static final long UNTIMED_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private long lastLaunch;
  private int launches;
  private long nanos;

  /** Whether the next launch should wait for those before it, given the last command that ended. */
  boolean mustWait(long completed) {
    boolean full = completed < lastLaunch && launches >= ALWAYS_ALLOWED && nanos > MOST_NANOS;
    if (full || completed >= lastLaunch) {
      launches = 0;
      nanos = 0;
    }
    return full;
  }

  /** Notes a launch, with its kernel's last time or 0. */
  void add(long sequence, long lastNanos) {
    lastLaunch = sequence;
    launches++;
    nanos += lastNanos > 0 ? lastNanos : UNTIMED_NANOS;
  }
}
