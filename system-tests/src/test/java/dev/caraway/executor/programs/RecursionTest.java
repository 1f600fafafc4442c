package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Recursive functions of the shapes that the translator rewrites, and of those that it must not.
 */
@Slow
class RecursionTest {
  private static final int THREADS = 10;

  /** Adds the numbers from n down by a step, until it meets zero. */
  private static final String SUM =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .func (.reg .b32 sum) f(.reg .b32 n) { .reg .b32 less; .reg .pred c; mov.u32 sum, 0;
        setp.eq.u32 c, n, 0; @c ret; sub.u32 less, n, %d; call (sum), f, (less); add.u32 sum, sum, n; }
      .entry k(.param .u64 out) { .reg .b64 p; .reg .b32 sum;
        ld.param.u64 p, [out]; call (sum), f, (10001); st.global.u32 [p], sum; }
      """;

  @TempDir Path data;

  private static String job(String kernel) {
    return """
        {"module": "m", "buffers": {"out": {"type": "u32", "count": %d}}, "outputs": ["out"],
         "steps": [{"op": "launch", "kernel": "%s", "grid": [1], "block": [%d], "args": [{"buffer": "out"}]}]}
        """
        .formatted(2 * THREADS, kernel, THREADS);
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = "mali-g52")
  void resultsAreThoseOfTheConstantEvaluator(String profile) throws IOException {
    String ptx = Jobs.compile("recursion.cu");
    List<String> kernels =
        Pattern.compile("entry (\\w+)").matcher(ptx).results().map(name -> name.group(1)).toList();
    assertThat(kernels).isNotEmpty();
    try (Jobs jobs = new Jobs(data, profile)) {
      for (String kernel : kernels) {
        int[] out = jobs.run("recursion.cu", ptx, job(kernel)).words("out");
        assertThat(Arrays.copyOf(out, THREADS))
            .as(kernel)
            .containsExactly(Arrays.copyOfRange(out, THREADS, 2 * THREADS));
      }
    }
  }

  @Test
  void tailCallsTakeNoRoomButMustEnd() {
    try (Jobs jobs = new Jobs(data, null)) {
      assertThat(jobs.run("sum.ptx", SUM.formatted(1), job("k")).words("out"))
          .startsWith(10001 * 10002 / 2);
      assertThatThrownBy(() -> jobs.run("endless.ptx", SUM.formatted(2), job("k")))
          .isInstanceOfSatisfying(
              ExecutorException.class,
              failure -> {
                assertThat(failure.code()).isEqualTo(ErrorCode.ILLEGAL_ADDRESS);
                assertThat(failure.detail()).contains("stack");
              });
    }
  }
}
