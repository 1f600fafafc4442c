package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.executor.Specializing;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A CPU loads a pointer once for a row of threads, which must change nothing that they see. */
@Slow
class RowPointersTest {
  private static final String JOB =
      """
      {"module": "m",
       "buffers": {
        "in": {"type": "i32", "data": %s}, "out": {"type": "i32", "count": 128},
        "from": {"type": "u64", "count": 4}, "to": {"type": "u64", "count": 4},
        "other": {"type": "i32", "count": 8}},
       "steps": [
        {"op": "launch", "kernel": "find_rows", "grid": [1], "block": [4],
         "args": [32, {"buffer": "in"}, {"buffer": "from"}]},
        {"op": "launch", "kernel": "find_rows", "grid": [1], "block": [4],
         "args": [32, {"buffer": "out"}, {"buffer": "to"}]},
        {"op": "launch", "kernel": "neighbours", "grid": [1], "block": [32, 4],
         "args": [4, {"buffer": "from"}, {"buffer": "to"}, null]},
        {"op": "launch", "kernel": "redirect", "grid": [1], "block": [32],
         "args": [0, {"buffer": "to"}, {"buffer": "other"}]}],
       "outputs": ["out", "other"]}
      """;

  @ParameterizedTest
  @EnumSource(names = {"NEVER", "AT_ONCE"})
  void threadsSeeThePointersThatTheyWould(Specializing specializing, @TempDir Path data)
      throws IOException {
    try (Jobs jobs = new Jobs(data, null, specializing)) {
      String job = JOB.formatted(IntStream.range(0, 128).boxed().toList());
      Jobs.Outcome outcome = jobs.run("rows.cu", Jobs.compile("rows.cu"), job);
      assertThat(outcome.words("out"))
          .containsExactly(
              IntStream.range(0, 128).map(i -> i < 32 || i >= 96 ? 0 : 2 * i).toArray());
      assertThat(outcome.words("other")).containsExactly(0, 0, 0, 0, 0, 77, 0, 0);
    }
  }
}
