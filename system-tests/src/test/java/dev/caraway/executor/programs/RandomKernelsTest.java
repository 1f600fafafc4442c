package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.Specializing;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random kernels must give what their plain Java model gives. Run more of them with {@code
 * -DfirstSeed=1000 -Dseeds=500}. A kernel that fails is saved under {@code target/}.
 */
@Slow
class RandomKernelsTest {
  /** A variant has up to this many programs, which take turns. */
  private static final int CPU_ORDERS = 4;

  private static final String JOB =
      """
      {"module": "m", "buffers": {"out": {"type": "i32", "count": %d}}, "outputs": ["out"], "timeoutMillis": 20000,
       "steps": [{"op": "launch", "kernel": "run", "grid": [%d], "block": [%d], "args": [{"buffer": "out"}, {"i32": %d}]}]}
      """;

  @ParameterizedTest(name = "profile {0}, specialising {1}, with syncs {2}")
  @CsvSource({
    ", NEVER, true",
    ", AT_ONCE, true",
    ", AT_ONCE, false",
    "mali-g52, NEVER, true",
    "mali-t860, AT_ONCE, true"
  })
  void kernelsAgreeWithTheirModel(
      String profile, Specializing specializing, boolean synchronises, @TempDir Path data)
      throws IOException {
    int launches = profile == null && specializing == Specializing.AT_ONCE ? CPU_ORDERS : 1;
    Map<Integer, String> failures = new LinkedHashMap<>();
    int first = Integer.getInteger("firstSeed", 0);
    try (Jobs jobs = new Jobs(data, profile, specializing)) {
      for (int seed = first; seed < first + Integer.getInteger("seeds", 6); seed++) {
        RandomKernel kernel = new RandomKernel(seed, synchronises);
        String problem = null;
        for (int launch = 0; launch < launches && problem == null; launch++) {
          problem = check(jobs, kernel, "random-" + seed + ".ptx");
        }
        if (problem != null) {
          failures.put(seed, problem);
          Files.writeString(Path.of("target", "random-" + seed + ".ptx"), kernel.ptx());
        }
      }
    }
    assertThat(failures).as("failures by seed").isEmpty();
  }

  private static String check(Jobs jobs, RandomKernel kernel, String name) {
    int[] expected = kernel.expected();
    String job =
        JOB.formatted(expected.length, RandomKernel.BLOCKS, kernel.threads, kernel.argument);
    try {
      int[] actual = jobs.run(name, kernel.ptx(), job).words("out");
      int at = Arrays.mismatch(actual, expected);
      return at < 0 ? null : "word %d is %d, not %d".formatted(at, actual[at], expected[at]);
    } catch (ExecutorException e) {
      return e.toString();
    }
  }
}
