package dev.caraway.server.job;

import java.util.Locale;

/** Where a job stands. */
public enum JobState {
  QUEUED,
  RUNNING,
  SUCCEEDED,
  FAILED,
  CANCELLED;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** The state as clients see it. */
  public String label() {
    return label;
  }

  public boolean hasEnded() {
    return this != QUEUED && this != RUNNING;
  }
}
