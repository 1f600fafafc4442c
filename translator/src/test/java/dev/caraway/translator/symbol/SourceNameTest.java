package dev.caraway.translator.symbol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceNameTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      saxpy => saxpy
      _Z5saxpyifPKfPf => saxpy(int, float, const float*, float*)
      _ZN2ns5scaleIfLi4EEEvPT_S1_ => ns::scale<float, 4>(float*, float)
      _Z1kILb1ELin3ELj7EL4Mode2EEvv => k<true, -3, 7, (Mode)2>()
      _Z1kPKPiPA4_fPFifE => k(int* const*, float (*)[4], int (*)(float))
      _Z3allIJifEEvDpPT_ => all<int, float>(int*, float*)
      _Z3allIJEEviDpT_ => all<>(int)
      _ZN12_GLOBAL__N_14workEv => work()
      _ZL5table => table
      _ZN32_INTERNAL_0a1b2c3d_4_k_cu_5e6f7a2ns5tableE => ns::table
      _ZZ4mainE4tile => main::tile
      _Z4eachIZ3runIiEvT_EUliE_EvS1_ => each<run<int>(int)::{lambda(int)#1}>(run<int>(int)::{lambda(int)#1})
      _Z1kIiENSt9enable_ifIXsrSt11is_integralIT_E5valueEvE4typeES2_ => k<int>(int)
      _Z1kIiEvS9_ => k<int>
      _Z99k => _Z99k
      """)
  void symbolsAreSpelledAsInTheSource(String symbol, String declaration) {
    assertThat(SourceName.of(symbol).declaration()).isEqualTo(declaration);
  }

  @Test
  void deepNestingFallsBackToTheName() {
    assertThat(SourceName.of("_Z1k" + "P".repeat(60_000) + "i"))
        .isEqualTo(new SourceName("k", null));
  }

  @Test
  void exponentialSpellingsFallBackToTheName() {
    StringBuilder symbol = new StringBuilder("_Z1k1aIiiE");
    for (int i = 0; i < 80; i++) {
      String previous = "S" + Integer.toString(i, 36).toUpperCase(Locale.ROOT) + "_";
      symbol.append("S_I").append(previous).append(previous).append('E');
    }
    assertThat(SourceName.of(symbol.toString())).isEqualTo(new SourceName("k", null));
  }
}
