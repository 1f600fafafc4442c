package dev.caraway.translator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.module.DeviceModule;
import java.util.EnumSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectorHintTest {
  private static final Target CPU =
      new Target(
          true, 1, Dim3.ONE, 1 << 20, 1024, 0, EnumSet.allOf(Target.Feature.class), Set.of());
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 out) {
        .reg .b64 start, own;
        .reg .b32 thread;
        .reg .pred first;
        ld.param.u64 start, [out];
        mov.u32 thread, %tid.x;
        mad.wide.u32 own, thread, 4, start;
        setp.eq.u32 first, thread, 0;
        STATEMENT
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      st.global.u32 [own], thread; => true
      @first st.global.u32 [start], thread; => false
      st.volatile.global.u32 [own], thread; => false
      red.global.add.u32 [own], 1; => false
      """)
  void onlyThreadsThatKeepToTheirOwnMemoryShareAVector(String statement, boolean hinted) {
    DeviceModule module = DeviceModule.load(KERNEL.replace("STATEMENT", statement), "k.ptx");
    String code =
        module.bind(module.kernels().get(0), CPU, KernelOptions.DEFAULT).program().kernel();
    assertThat(code.contains(KernelProgram.LOOP_HINT)).isEqualTo(hinted);
  }
}
