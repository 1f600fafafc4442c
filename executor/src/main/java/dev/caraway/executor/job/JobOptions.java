package dev.caraway.executor.job;

import org.jspecify.annotations.Nullable;

/**
 * How a job runs and reports. Null takes the default.
 *
 * @param summary whether the result has totals only, and no entry for each step
 */
public record JobOptions(
    Encoding encoding,
    boolean checked,
    @Nullable Long timeoutMillis,
    @Nullable Long heapBytes,
    @Nullable Integer stackBytes,
    boolean floatDoubles,
    boolean summary) {
  public static final JobOptions DEFAULT =
      new JobOptions(Encoding.JSON, false, null, null, null, false, false);
  public static final int MAX_STACK_BYTES = 512 * 1024;

  /** How outputs are written in JSON. */
  public enum Encoding {
    JSON,
    BASE64
  }
}
