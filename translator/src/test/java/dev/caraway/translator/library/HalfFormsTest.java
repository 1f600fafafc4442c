package dev.caraway.translator.library;

import static dev.caraway.translator.library.BinaryFormat.HALF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Target;
import dev.caraway.translator.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each form of a fused product of halves rounds once, also where a float's sum lands on a tie. */
class HalfFormsTest {
  private static final String PAIR = "f16x2_fma(a, b, c)";
  private static final int NAN = 0x7fff;

  static Stream<Target> roundsOnce() {
    return Stream.of(Targets.MALI, LibraryRunner.BARE, LibraryRunner.CPU);
  }

  @ParameterizedTest
  @MethodSource
  void roundsOnce(Target target) {
    Random random = new Random(1);
    List<long[]> rows = new ArrayList<>();
    List<Long> expected = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      long[] low = operands(random);
      long[] high = operands(random);
      rows.add(new long[] {low[0] | high[0] << 16, low[1] | high[1] << 16, low[2] | high[2] << 16});
      expected.add(fused(low) | fused(high) << 16);
    }
    rows.add(new long[] {0xfe01_3c01L, 0x3c01_3c03, 0x0001_0001});
    expected.add(fused(new long[] {0x3c01, 0x3c03, 1}) | NAN << 16);
    assertThat(new LibraryRunner(target, List.of(PAIR)).evaluate(PAIR, rows))
        .containsExactly(expected.stream().mapToLong(Long::longValue).toArray());
  }

  /** A product with 1.5 is often a tie, which an addend below a float's precision decides. */
  private static long[] operands(Random random) {
    long sign = random.nextLong(2) << 15;
    return random.nextInt(4) == 0
        ? new long[] {0x4400 + random.nextInt(0x2000), 0x3e00, sign | (1 + random.nextInt(3))}
        : new long[] {
          1 + random.nextInt(0x7bff), 1 + random.nextInt(0x4000), sign | random.nextInt(0x7c00)
        };
  }

  private static long fused(long[] x) {
    BinaryFormat.Exact sum = HALF.exact(x[0]).times(HALF.exact(x[1])).plus(HALF.exact(x[2]));
    return sum.m().signum() == 0 ? 0 : HALF.round(sum, 0);
  }
}
