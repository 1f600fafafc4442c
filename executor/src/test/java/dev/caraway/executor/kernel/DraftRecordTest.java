package dev.caraway.executor.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftRecordTest {
  @ParameterizedTest
  @CsvSource({"1000, true", "1000000000, false", "0, false"})
  void aDraftRunsAgainOnlyIfItWasSeenToBeBrief(long nanos, boolean again) {
    DraftRecord record = new DraftRecord();
    assertThat(record.isWorthRunning()).isTrue();
    record.noteUse();
    assertThat(record.isWorthRunning()).isFalse();
    record.noteTime(nanos);
    assertThat(record.isWorthRunning()).isEqualTo(again);
  }
}
