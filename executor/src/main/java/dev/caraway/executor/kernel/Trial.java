package dev.caraway.executor.kernel;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Launch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Compares a variant with the general program, on launches of the same shape. */
final class Trial {
  private static final int SAMPLES = 5;
  private static final int MAX_SHAPES = 32;

  /** A variant within this factor of the general program's time counts as not slower. */
  private static final double NOISE = 1.01;

  /**
   * A variant has fewer arguments, so it is queued faster. That decides for the briefest kernels.
   */
  private static final long QUEUEING_GAIN_NANOS = 500;

  private final Map<Shape, Samples> samples = new HashMap<>();
  private volatile @Nullable Boolean kept;
  private int turns;

  private record Shape(Dim3 grid, Dim3 block, int sharedBytes) {}

  private record Samples(List<Long> general, List<Long> variant) {}

  boolean wantsVariant() {
    Boolean verdict = kept;
    return verdict == null ? nextTurn() : verdict;
  }

  synchronized void record(Launch launch, boolean ranVariant, long nanos) {
    if (kept != null) {
      return;
    }
    if (samples.size() > MAX_SHAPES) {
      samples.clear();
    }
    Samples times =
        samples.computeIfAbsent(
            new Shape(launch.grid(), launch.block(), launch.sharedBytes()),
            shape -> new Samples(new ArrayList<>(), new ArrayList<>()));
    List<Long> side = ranVariant ? times.variant : times.general;
    side.add(nanos);
    if (side.size() > SAMPLES) {
      side.remove(0);
    }
    if (times.general.size() == SAMPLES && times.variant.size() == SAMPLES) {
      kept = median(times.variant) <= NOISE * median(times.general) + QUEUEING_GAIN_NANOS;
      samples.clear();
    }
  }

  /** The Thue-Morse sequence, so that turns do not fall in step with a job's own rhythm. */
  private synchronized boolean nextTurn() {
    return Integer.bitCount(turns++) % 2 == 0;
  }

  private static long median(List<Long> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }
}
