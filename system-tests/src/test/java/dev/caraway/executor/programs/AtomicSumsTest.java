package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Terms that wait in queues are all added, and one at a time, as CUDA adds them. */
@Slow
class AtomicSumsTest {
  private static final int THREADS = 6000 * 256;
  private static final String JOB =
      """
      {"module": "m",
       "buffers": {
        "totals": {"type": "f32", "count": 3072}, "others": {"type": "f32", "count": 2},
        "tiny": {"type": "f32", "count": 1}, "spare": {"type": "f32", "count": 2},
        "wide": {"type": "f64", "count": 1}, "sums": {"type": "f32", "count": 4096},
        "terms": {"type": "f32", "data": [1, 1e8, 1, -1e8, 1, 0, 1e-35, 2]}},
       "steps": [
        {"op": "launch", "kernel": "crowd", "grid": [6000], "block": [256],
         "args": [3, 0.1, {"buffer": "totals"}, {"buffer": "others", "offset": 4}]},
        {"op": "launch", "kernel": "crowd", "grid": [64], "block": [256],
         "args": [1, 1e-40, {"buffer": "tiny"}, {"buffer": "spare", "offset": 4}]},
        {"op": "launch", "kernel": "crowd_wide", "grid": [%d], "block": [64],
         "args": [0.1, {"buffer": "wide"}]},
        {"op": "launch", "kernel": "own", "grid": [32], "block": [128],
         "args": [8, {"buffer": "terms"}, {"buffer": "sums"}]}],
       "outputs": ["totals", "others", "tiny", "wide", "sums"]}
      """;

  private static int inTurn(int count, float term) {
    float sum = 0;
    for (int i = 0; i < count; i++) {
      sum += term;
    }
    return Float.floatToIntBits(sum);
  }

  @ParameterizedTest
  @ValueSource(strings = {"mali-t860", "powervr-rogue"})
  void sumsAreThoseOfSomeOrder(String profile, @TempDir Path data) throws IOException {
    // Doubles are queued where the board has them. Elsewhere they take a lock, which is slow.
    int blocks = profile.equals("mali-t860") ? 16_000 : 32;
    try (Jobs jobs = new Jobs(data, profile)) {
      Jobs.Outcome outcome = jobs.run("sums.cu", Jobs.compile("sums.cu"), JOB.formatted(blocks));
      // These totals share a queue.
      int[] totals = outcome.words("totals");
      assertThat(new int[] {totals[0], totals[1024], totals[2048]})
          .containsOnly(inTurn(THREADS / 6, 0.1f));
      assertThat(outcome.words("others")).containsOnly(inTurn(THREADS / 4, 1));
      assertThat(outcome.words("tiny")).as("subnormal terms are flushed").containsExactly(0);
      assertThat(outcome.outputs().get("wide").content().getDouble(0))
          .isEqualTo(DoubleStream.generate(() -> 0.1).limit(64L * blocks).reduce(0, Double::sum));
      assertThat(IntStream.of(outcome.words("sums"))).containsOnly(Float.floatToIntBits(3));
    }
  }
}
