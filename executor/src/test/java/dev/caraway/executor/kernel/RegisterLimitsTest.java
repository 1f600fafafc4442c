package dev.caraway.executor.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RegisterLimitsTest {
  private static final String LOG =
      """
      ptxas info    : Compiling entry function 'k0_light' for 'sm_90'
      ptxas info    : Used 64 registers, used 1 barriers
      ptxas info    : Compiling entry function 'k1_heavy' for 'sm_90'
      ptxas info    : Function properties for k1_heavy
      ptxas info    : Used 65 registers
      """;

  @Test
  void theLimitFollowsFromEachKernelsOwnRegisters() {
    assertThat(RegisterLimits.workGroupLimit(LOG, "k0_light", 65536)).hasValue(1024);
    assertThat(RegisterLimits.workGroupLimit(LOG, "k1_heavy", 65536)).hasValue(896);
    assertThat(RegisterLimits.workGroupLimit(LOG, "k0", 65536)).isEmpty();
  }
}
