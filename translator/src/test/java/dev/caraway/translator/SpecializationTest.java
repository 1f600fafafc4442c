package dev.caraway.translator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.module.DeviceModule;
import dev.caraway.translator.module.Kernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.Test;

class SpecializationTest {
  private static final String COPY =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry copy(.param .u64 from, .param .u64 to, .param .u32 addend) {
        .reg .b64 source, target;
        .reg .b32 word, more;
        ld.param.u64 source, [from];
        ld.param.u64 target, [to];
        ld.param.u32 more, [addend];
        ld.global.u32 word, [source];
        add.u32 word, word, more;
        st.global.u32 [target], word;
        BETWEEN
        ld.global.u32 word, [target+4];
        st.global.u32 [target+8], word;
      }
      """;

  private static Launch launch(int threads, int source, int target, int addend) {
    ByteBuffer parameters = ByteBuffer.allocate(20).order(ByteOrder.LITTLE_ENDIAN);
    parameters.putLong(0, Pointers.of(Pointers.FIRST_ALLOCATION + source, 0));
    parameters.putLong(8, Pointers.of(Pointers.FIRST_ALLOCATION + target, 0));
    parameters.putInt(16, addend);
    return new Launch(Dim3.ONE, new Dim3(threads, 1, 1), 0, parameters, allocation -> 256);
  }

  private static Kernel.Specialization specialize(String between, Launch earlier, Launch later) {
    DeviceModule module = DeviceModule.load(COPY.replace("BETWEEN", between), "copy.ptx");
    return module
        .bind(module.kernels().get(0), Target.GENERIC_GPU, KernelOptions.DEFAULT)
        .specialize(earlier, later)
        .orElseThrow();
  }

  @Test
  void acceptsOnlyLaunchesThatKeepWhatDidNotChange() {
    Kernel.Specialization fixed = specialize("", launch(64, 0, 1, 5), launch(64, 0, 1, 5));
    assertThat(fixed.accepts(launch(64, 0, 1, 5))).isTrue();
    assertThat(fixed.accepts(launch(64, 0, 1, 6))).as("another scalar").isFalse();
    assertThat(fixed.accepts(launch(32, 0, 1, 5))).as("another block").isFalse();
    assertThat(fixed.accepts(launch(64, 1, 1, 5))).as("one buffer twice").isFalse();

    Kernel.Specialization varying = specialize("", launch(64, 0, 1, 4), launch(64, 0, 1, 5));
    assertThat(varying.accepts(launch(64, 0, 1, 6))).isTrue();
  }

  /** A compiler may keep what it read through a restricted pointer across a barrier. */
  @Test
  void aBufferThatThreadsShareAcrossABarrierIsNotRestricted() {
    Launch launch = launch(64, 0, 1, 5);
    String restrictedAndWritten = "\n    __global uchar *restrict buffer8";
    assertThat(specialize("", launch, launch).programs().get(0).kernel())
        .contains(restrictedAndWritten);
    assertThat(specialize("bar.sync 0;", launch, launch).programs().get(0).kernel())
        .doesNotContain(restrictedAndWritten);
  }
}
