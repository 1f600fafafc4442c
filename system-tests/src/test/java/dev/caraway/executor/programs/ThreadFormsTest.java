package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.Specializing;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** Waiting and checks hold in the CPU's and the GPU's form of the code, specialised or not. */
@ParameterizedClass
@CsvSource({", NEVER", ", AT_ONCE", "powervr-rogue, NEVER", "powervr-rogue, AT_ONCE"})
@Slow
class ThreadFormsTest {
  private static final int WORDS = 1000;
  private static final String OUT = "{\"buffer\": \"out\"}";

  private static Jobs jobs;
  private static String ptx;

  @Parameter(0)
  String profile;

  @Parameter(1)
  Specializing specializing;

  @BeforeParameterizedClassInvocation
  static void start(String profile, Specializing specializing, @TempDir Path data)
      throws IOException {
    ptx = Jobs.compile("threads.cu");
    jobs = new Jobs(data, profile, specializing);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    jobs.close();
  }

  @Test
  void barriersThatCannotCompleteAreADeadlock() {
    assertFails(ErrorCode.DEADLOCK, "threads.cu:4", "crossed_barriers", 1, 64, OUT);
  }

  @Test
  void aBlockMayWaitForALaterOne() {
    assertThat(run("chain_backwards", 12, 40, OUT))
        .startsWith(12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0);
  }

  @Test
  void aBarrierShowsWhatOthersStoredInGlobalMemory() {
    int threads = 600;
    assertThat(run("rotate_in_place", 1, threads, "{\"buffer\": \"other\"}, " + OUT))
        .startsWith(
            IntStream.range(0, threads)
                .map(t -> (t + 1) % threads + (t + 2) % threads + (t + 3) % threads)
                .toArray());
  }

  @Test
  void aThreadThatLeavesALoopEarlyDoesNotSpoilWhatTheOthersComputed() {
    int threads = 600;
    assertThat(run("leave_half_way", 1, threads, OUT + ", 6"))
        .startsWith(IntStream.range(0, threads).map(t -> t < threads - 1 ? 1093 : 0).toArray());
  }

  @Test
  void aWarpThatLeavesALoopEarlyKeepsWhatItHadComputed() {
    int threads = 608;
    assertThat(run("shuffle_half_way", 1, threads, OUT + ", 6"))
        .startsWith(
            IntStream.range(0, threads).map(t -> t / 32 == 1 ? 41 - t % 2 : 1093).toArray());
  }

  @Test
  void aBlockThatPassesByAShuffleRunsNoneOfIt() {
    assertThat(run("pass_by", 1, 608, OUT + ", 1")).startsWith(1, 1, 5, 5);
    assertThat(run("pass_by", 1, 608, OUT + ", 0"))
        .startsWith(IntStream.range(1000, 1608).toArray());
  }

  @Test
  void theLastWordOfABufferMayBeStoredAndTheNextMayNot() {
    assertThat(run("strided_fill", 3, 64, OUT + ", " + WORDS))
        .isEqualTo(IntStream.range(0, WORDS).toArray());
    assertFails(
        ErrorCode.ILLEGAL_ADDRESS,
        "threads.cu:39",
        "strided_fill",
        3,
        64,
        OUT + ", " + (WORDS + 1));
  }

  @Test
  void sharedMemoryIsCheckedAtBothEnds() {
    assertThat(run("shared_at", 2, 64, OUT + ", 0")).startsWith(63, 62, 61);
    for (int shift : new int[] {1, -1}) {
      assertFails(
          ErrorCode.ILLEGAL_ADDRESS, "threads.cu:45", "shared_at", 2, 64, OUT + ", " + shift);
    }
  }

  private static void assertFails(
      ErrorCode code, String place, String kernel, int grid, int block, String args) {
    assertThatThrownBy(() -> run(kernel, grid, block, args))
        .hasMessageContaining(place)
        .isInstanceOfSatisfying(
            ExecutorException.class, failure -> assertThat(failure.code()).isEqualTo(code));
  }

  private static int[] run(String kernel, int grid, int block, String args) {
    String job =
        """
        {"module": "m", "outputs": ["out"],
         "buffers": {"out": {"type": "i32", "count": %1$d}, "other": {"type": "i32", "count": %1$d}},
         "steps": [{"op": "launch", "kernel": "%2$s", "grid": [%3$d], "block": [%4$d], "args": [%5$s]}]}
        """
            .formatted(WORDS, kernel, grid, block, args);
    return jobs.run("threads.ptx", ptx, job).words("out");
  }
}
