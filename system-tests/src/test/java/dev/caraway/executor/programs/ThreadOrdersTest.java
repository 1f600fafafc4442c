package dev.caraway.executor.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.executor.Specializing;
import dev.caraway.testing.Slow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every order in which a CPU may take threads through a loop gives the same results. */
@Slow
class ThreadOrdersTest {
  private static final int ORDERS = 4;
  private static final int BLOCKS = 3;
  private static final int COLUMNS = 48;
  private static final int ROWS = 3;
  private static final int THREADS = BLOCKS * COLUMNS * ROWS;
  private static final int USED = 2 * COLUMNS * ROWS + COLUMNS + 5;
  private static final int WIDTH = 23;
  private static final int[] IN = new Random(1).ints(USED * WIDTH, 0, Integer.MAX_VALUE).toArray();

  private static Jobs jobs;
  private static String ptx;

  @BeforeAll
  static void start(@TempDir Path data) throws IOException {
    ptx = Jobs.compile("orders.cu");
    jobs = new Jobs(data, null, Specializing.AT_ONCE);
  }

  @AfterAll
  static void stop() {
    jobs.close();
  }

  @Test
  void threadsPastTheEndTakeNoPartInALoop() {
    check(
        "row_sums",
        thread -> {
          int sum = 0;
          int weight = 1;
          for (int word : row(thread, WIDTH)) {
            sum += word * weight;
            weight *= 3;
          }
          return sum + weight;
        });
  }

  @Test
  void eachThreadEndsALoopInItsOwnTime() {
    check(
        "searches",
        thread -> {
          int steps = 0;
          for (int at = thread; steps < WIDTH && IN[at] % 5 != 0; at = IN[at] % USED) {
            steps++;
          }
          return steps;
        });
  }

  @Test
  void rowsMayRepeatALoopUnequally() {
    check(
        "triangles",
        thread -> {
          int first =
              IntStream.of(row(thread, thread / COLUMNS % ROWS + 1))
                  .reduce(0, (sum, word) -> sum * 7 + word);
          return IntStream.of(row(thread, WIDTH)).reduce(first, (sum, word) -> sum * 5 + word);
        });
  }

  @Test
  void eachThreadKeepsItsOwnLocalArrays() {
    check(
        "tallies",
        thread -> {
          int[] narrow = new int[8];
          long[] wide = new long[8];
          for (int word : row(thread, WIDTH)) {
            narrow[word & 7]++;
            narrow[(word >> 3) & 7] += word;
            wide[(word >> 6) & 7] += (long) word << 16;
          }
          return IntStream.range(0, WIDTH)
              .reduce(0, (digest, j) -> digest * 31 + narrow[j & 7] + (int) (wide[j & 7] >> 24));
        });
  }

  @Test
  void aThreadMayWalkALongRowOfBytes() {
    check(
        "byte_sums",
        thread -> {
          int sum = 0;
          for (int at = 3 * thread; at < 3 * thread + 20 * WIDTH; at++) {
            sum += (IN[at / 4] >>> (at % 4 * 8)) & 255;
          }
          return sum;
        });
  }

  @Test
  void aShortLoopMayLoadTheSameWordsInEachTurnOfALongOne() {
    check(
        "nearest_rows",
        thread ->
            IntStream.range(0, 3 * WIDTH)
                .map(
                    other ->
                        IntStream.range(0, WIDTH / 4)
                            .map(j -> IN[thread * WIDTH + j] ^ IN[other + j])
                            .sum())
                .min()
                .orElseThrow());
  }

  @Test
  void theFirstThreadToStrayIsNamed() {
    for (int launch = 0; launch < ORDERS; launch++) {
      assertThatThrownBy(() -> run("strays"))
          .hasMessageContaining("orders.cu:55")
          .hasMessageContaining("thread (6, 1, 0)");
    }
  }

  private static int[] row(int thread, int length) {
    return Arrays.copyOfRange(IN, thread * WIDTH, thread * WIDTH + length);
  }

  /** A variant's programs take turns, so each launch runs another. */
  private static void check(String kernel, IntUnaryOperator model) {
    int[] expected = Arrays.copyOf(IntStream.range(0, USED).map(model).toArray(), THREADS);
    for (int launch = 0; launch < ORDERS; launch++) {
      assertThat(run(kernel)).as("launch %d", launch).isEqualTo(expected);
    }
  }

  private static int[] run(String kernel) {
    String job =
        """
        {"module": "m", "outputs": ["out"],
         "buffers": {"in": {"type": "i32", "data": %s}, "out": {"type": "i32", "count": %d}},
         "steps": [{"op": "launch", "kernel": "%s", "grid": [%d], "block": [%d, %d],
                    "args": [%d, %d, {"buffer": "in"}, {"buffer": "out"}]}]}
        """
            .formatted(Arrays.toString(IN), THREADS, kernel, BLOCKS, COLUMNS, ROWS, USED, WIDTH);
    return jobs.run("orders.ptx", ptx, job).words("out");
  }
}
