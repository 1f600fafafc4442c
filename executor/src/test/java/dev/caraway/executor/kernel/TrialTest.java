package dev.caraway.executor.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Launch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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
    Trial trial = new Trial(1);
    for (int i = 0; i < 40; i++) {
      int size = i % 2 == 0 ? 1 : 1000;
      int program = trial.choose();
      trial.record(blocks(size), program, size * (program == 0 ? variantNanos : generalNanos));
    }
    assertThat(Stream.generate(trial::choose).limit(4)).containsOnly(kept ? 0 : Trial.GENERAL);
  }

  @Test
  void theFastestProgramStaysAndAFarSlowerOneRunsOnlyTwice() {
    long[] nanos = {900_000, 70_000, 60_000, 80_000};
    Trial trial = new Trial(nanos.length);
    List<Integer> ran = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      int program = trial.choose();
      ran.add(program);
      trial.record(blocks(1), program, program == Trial.GENERAL ? 100_000 : nanos[program]);
    }
    assertThat(ran).filteredOn(program -> program == 0).hasSize(2);
    assertThat(Stream.generate(trial::choose).limit(5)).containsOnly(2);
  }

  @Test
  void aSlowFirstLaunchDoesNotEndAProgramsTrial() {
    Trial trial = new Trial(1);
    trial.record(blocks(1), 0, 9_000_000);
    for (int i = 0; i < 20; i++) {
      int program = trial.choose();
      trial.record(blocks(1), program, program == 0 ? 50_000 : 100_000);
    }
    assertThat(Stream.generate(trial::choose).limit(4)).containsOnly(0);
  }
}
