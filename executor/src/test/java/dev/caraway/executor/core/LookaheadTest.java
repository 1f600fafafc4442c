package dev.caraway.executor.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.Test;

class LookaheadTest {
  private static final long MILLISECOND = 1_000_000;

  /** The launches among 1,000 that have to wait. */
  private static List<Long> waits(long nanosEach, LongUnaryOperator completedAt) {
    Lookahead lookahead = new Lookahead();
    List<Long> waits = new ArrayList<>();
    for (long sequence = 1; sequence <= 1000; sequence++) {
      if (lookahead.mustWait(completedAt.applyAsLong(sequence))) {
        waits.add(sequence);
      }
      lookahead.add(sequence, nanosEach);
    }
    return waits;
  }

  @Test
  void aHostWaitsAfterAFifthOfASecondOfWork() {
    assertThat(waits(MILLISECOND, sequence -> 0)).containsExactly(202L, 403L, 604L, 805L);
    assertThat(waits(0, sequence -> 0)).hasSize(4);
  }

  @Test
  void aFewLaunchesNeverWaitHoweverLong() {
    assertThat(waits(60_000 * MILLISECOND, sequence -> 0)).startsWith(17L, 33L);
  }

  @Test
  void briefLaunchesAndThoseThatHaveEndedCostNoWait() {
    assertThat(waits(5000, sequence -> 0)).isEmpty();
    assertThat(waits(1000 * MILLISECOND, sequence -> sequence - 1)).isEmpty();
  }
}
