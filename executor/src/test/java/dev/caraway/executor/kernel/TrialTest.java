package dev.caraway.executor.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Launch;
import java.nio.ByteBuffer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrialTest {
  private static Launch blocks(int count) {
    return new Launch(new Dim3(count, 1, 1), Dim3.ONE, 0, ByteBuffer.allocate(0));
  }

  @ParameterizedTest
  @CsvSource({
    "80000, 100000, true",
    "100000, 100000, true",
    "110000, 100000, false",
    "400, 300, true"
  })
  void aVariantIsKeptUnlessSlowerOnLaunchesOfTheSameShape(
      long variantNanos, long generalNanos, boolean kept) {
    Trial trial = new Trial();
    for (int i = 0; i < 40; i++) {
      int size = i % 2 == 0 ? 1 : 1000;
      boolean variant = trial.wantsVariant();
      trial.record(blocks(size), variant, size * (variant ? variantNanos : generalNanos));
    }
    assertThat(Stream.generate(trial::wantsVariant).limit(4)).containsOnly(kept);
  }
}
