package dev.caraway.executor.kernel;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Launch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Finds the fastest of a variant's programs and the general one, on launches of the same shape. The
 * variant's programs are numbered from 0.
 */
final class Trial {
  static final int GENERAL = -1;

  private static final int UNDECIDED = -2;
  private static final int SAMPLES = 5;
  private static final int MAX_SHAPES = 32;

  /** A program within this factor of the general one's time counts as not slower. */
  private static final double NOISE = 1.01;

  /**
   * A variant has fewer arguments, so it is queued faster. That decides for the briefest kernels.
   */
  private static final long QUEUEING_GAIN_NANOS = 500;

  // A program drops out early once each of its launches took this many times any of another's.
  private static final int HOPELESS_FACTOR = 3;
  private static final int HOPELESS_SAMPLES = 2;

  private final Map<Shape, Map<Integer, List<Long>>> samples = new HashMap<>();
  private final List<Integer> contenders;
  private volatile int winner = UNDECIDED;
  private int turns;

  private record Shape(Dim3 grid, Dim3 block, int sharedBytes) {}

  Trial(int programs) {
    contenders = new ArrayList<>(IntStream.range(0, programs).boxed().toList());
    contenders.add(GENERAL);
  }

  /** The program that the next launch should run. */
  int choose() {
    int verdict = winner;
    return verdict == UNDECIDED ? nextTurn() : verdict;
  }

  synchronized void record(Launch launch, int program, long nanos) {
    if (winner != UNDECIDED) {
      return;
    }
    if (samples.size() > MAX_SHAPES) {
      samples.clear();
    }
    Map<Integer, List<Long>> ofShape =
        samples.computeIfAbsent(
            new Shape(launch.grid(), launch.block(), launch.sharedBytes()),
            shape -> new HashMap<>());
    IntFunction<List<Long>> times = one -> ofShape.computeIfAbsent(one, key -> new ArrayList<>());
    List<Long> own = times.apply(program);
    own.add(nanos);
    if (own.size() > SAMPLES) {
      own.remove(0);
    }
    dropHopeless(times);
    if (contenders.size() == 1
        || contenders.stream().allMatch(one -> times.apply(one).size() == SAMPLES)) {
      winner =
          Collections.min(
              contenders, Comparator.comparingDouble(one -> score(one, times.apply(one))));
      samples.clear();
    }
  }

  private void dropHopeless(IntFunction<List<Long>> times) {
    List<Integer> judged =
        contenders.stream().filter(one -> times.apply(one).size() >= HOPELESS_SAMPLES).toList();
    long toBeat =
        judged.stream().mapToLong(one -> Collections.max(times.apply(one))).min().orElse(0);
    long tooLong = HOPELESS_FACTOR * (toBeat + QUEUEING_GAIN_NANOS);
    contenders.removeIf(one -> judged.contains(one) && Collections.min(times.apply(one)) > tooLong);
  }

  /** From the second-best time, since a busy host only ever adds to a launch's. */
  private static double score(int program, List<Long> times) {
    long usual = times.stream().sorted().toList().get(Math.min(1, times.size() - 1));
    return program == GENERAL ? NOISE * usual + QUEUEING_GAIN_NANOS : usual;
  }

  /**
   * The sum of the turn's digits, as in the Thue-Morse sequence, so that turns do not fall in step
   * with a job's own rhythm.
   */
  private synchronized int nextTurn() {
    int base = Math.max(2, contenders.size());
    int digits = 0;
    for (int rest = turns++ & Integer.MAX_VALUE; rest > 0; rest /= base) {
      digits += rest % base;
    }
    return contenders.get(digits % contenders.size());
  }
}
