package dev.caraway.translator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.module.DeviceModule;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which programs a CPU gets for a kernel with a loop. */
class RivalOrdersTest {
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 data) {
        .reg .b64 start, at;
        .reg .b32 thread, turn, word, sum, end;
        .reg .pred more;
        ld.param.u64 start, [data];
        mov.u32 thread, %%tid.x;
        mad.wide.u32 at, thread, %d, start;
        mov.u32 turn, 0; mov.u32 sum, 0; mov.u32 end, 100;
        %s
      AGAIN:
        %s
        add.u64 at, at, %d;
        add.u32 turn, turn, 1;
        setp.lt.u32 more, turn, end;
        @more bra AGAIN;
        mad.wide.u32 at, thread, 4, start;
        st.global.u32 [at], sum;
      }
      """;
  private static final String ADD_WORD = "ld.global.u32 word, [at]; add.u32 sum, sum, word;";

  private static List<String> programs(Target target, int threads, String ptx) {
    ByteBuffer parameters = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
    parameters.putLong(0, Pointers.of(Pointers.FIRST_ALLOCATION, 0));
    Launch launch = new Launch(Dim3.ONE, new Dim3(threads, 1, 1), 0, parameters, any -> 1 << 20);
    DeviceModule module = DeviceModule.load(ptx, "k.ptx");
    return module
        .bind(module.kernels().get(0), target, KernelOptions.DEFAULT)
        .specialize(launch, launch)
        .orElseThrow()
        .programs()
        .stream()
        .map(KernelProgram::kernel)
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      side by side        | 64 |   4 | 256 |                      | 1
      uneven ends         | 64 |   4 | 256 | mov.u32 end, thread; | 2
      a row for each      | 64 | 400 |   4 |                      | 4
      and a barrier       | 64 | 400 |   4 | bar.sync 0;          | 2
      no strip divides it | 63 | 400 |   4 |                      | 2
      """)
  void rivalsAreBuiltOnlyWhereTheyMayWin(
      String name, int threads, int threadStep, int loopStep, String before, int count) {
    String ptx = KERNEL.formatted(threadStep, before == null ? "" : before, ADD_WORD, loopStep);
    assertThat(programs(Targets.CPU, threads, ptx)).hasSize(count).doesNotHaveDuplicates();
    assertThat(programs(Targets.MALI, threads, ptx)).hasSize(1);
  }
}
