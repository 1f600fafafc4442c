package dev.caraway.executor.job;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a job did. Its outputs have gone to its sink.
 *
 * @param steps an entry for each step; none if the job asked for a summary
 * @param deviceMicros the device time of all launches
 * @param doublesAsFloats whether some kernel computed doubles as floats, as the job allowed
 */
public record JobResult(
    String device,
    String stdout,
    List<StepReport> steps,
    int launches,
    double deviceMicros,
    boolean doublesAsFloats) {

  /** Where a launch's built kernel came from. */
  public enum CacheOutcome {
    MISS,
    DISK,
    MEMORY;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The outcome as clients see it. */
    public String label() {
      return label;
    }
  }

  /**
   * What one step did.
   *
   * @param cache null unless the step is a launch
   * @param deviceMicros 0 unless the step is a launch
   * @param specialized whether the launch ran a kernel built for its arguments
   */
  public record StepReport(
      @Nullable CacheOutcome cache, double deviceMicros, boolean specialized) {}
}
