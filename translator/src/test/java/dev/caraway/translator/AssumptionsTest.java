package dev.caraway.translator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.module.DeviceModule;
import dev.caraway.translator.module.Kernel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A launch gets code that assumes something of its buffers only where that holds. */
class AssumptionsTest {
  private static final String ADD = "red.global.add.f32 [sums], x;";
  private static final String READ_OTHER = "ld.global.f32 x, [other]; st.global.f32 [other+4], x;";

  private static Kernel kernel(String body, Target target) {
    String text =
        """
        .version 8.0
        .target sm_80
        .address_size 64
        .entry k(.param .u64 a, .param .u64 b) {
          .reg .b64 sums, other, p; .reg .f32 x; .reg .b32 i; .reg .pred c;
          ld.param.u64 sums, [a]; ld.param.u64 other, [b]; ld.global.f32 x, [other];
          BODY
        }
        """;
    DeviceModule module = DeviceModule.load(text.replace("BODY", body), "k.ptx");
    return module.bind(module.kernels().get(0), target, KernelOptions.DEFAULT);
  }

  private static Launch launch(int secondBuffer, long bytes) {
    ByteBuffer parameters = ByteBuffer.allocate(16).order(ByteOrder.LITTLE_ENDIAN);
    parameters.putLong(0, Pointers.of(Pointers.FIRST_ALLOCATION, 0));
    parameters.putLong(8, Pointers.of(Pointers.FIRST_ALLOCATION + secondBuffer, 64));
    return new Launch(Dim3.ONE, new Dim3(64, 1, 1), 0, parameters, allocation -> bytes);
  }

  private static boolean queues(KernelProgram program) {
    return !program.termQueues().targets().isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "red.global.add.f32 [sums], x; | true",
        "st.global.f32 [sums], x; bar.sync 0; red.global.add.f32 [sums], x; | true",
        "atom.global.add.f32 x, [sums], x; st.global.f32 [other], x; | false",
        "red.global.add.f32 [sums], x; ld.global.f32 x, [sums]; st.global.f32 [other], x; | false",
        "st.global.f32 [sums], x; red.global.add.f32 [sums], x; membar.gl; | false",
        "red.global.add.f32 [sums], x; ld.global.u64 p, [other]; st.global.f32 [p], x; | false",
        "L: ld.volatile.global.u32 i, [other]; setp.eq.u32 c, i, 0; @c bra L;"
            + " red.global.add.f32 [sums], x; | false"
      })
  void termsAreQueuedOnlyIfNoThreadCanCountOnSeeingThem(String body, boolean expected) {
    assertThat(queues(kernel(body, Targets.MALI).program(launch(1, 256)))).isEqualTo(expected);
  }

  @Test
  void termsAreNotQueuedWhereAtomicsAreQuick() {
    assertThat(queues(kernel(ADD, Targets.NVIDIA).program())).isFalse();
    assertThat(queues(kernel(ADD, Targets.CPU).program())).isFalse();
  }

  @Test
  void aSumMustLieApartFromWhatIsTouchedAfterIt() {
    Launch apart = launch(1, 256);
    Launch together = launch(0, 256);
    Kernel kernel = kernel(ADD + READ_OTHER, Targets.MALI);
    assertThat(queues(kernel.program(apart))).isTrue();
    assertThat(queues(kernel.program(together))).isFalse();
    assertThat(queues(kernel.specialize(together, together).orElseThrow().programs().get(0)))
        .isFalse();
    assertThat(queues(kernel(READ_OTHER + ADD, Targets.MALI).program(together))).isTrue();
  }

  @Test
  void onlyATextureThatIsAParameterGetsAnImage() {
    Target target = Targets.NVIDIA.withExtensions(Set.of(Target.Extension.EXACT_IMAGES), 0);
    String fetch = "tex.2d.v4.f32.f32 {x, x, x, x}, [%s, {x, x}]; st.global.f32 [other], x;";
    Launch launch = launch(1, 256);
    Kernel passed = kernel(fetch.formatted("sums"), target);
    Kernel loaded = kernel("ld.global.u64 p, [sums];" + fetch.formatted("p"), target);
    assertThat(passed.program(launch).arguments())
        .map(Argument::kind)
        .containsOnlyOnce(Argument.Kind.IMAGE);
    assertThat(loaded.program(launch).arguments())
        .map(Argument::kind)
        .doesNotContain(Argument.Kind.IMAGE);
  }

  @Test
  void largeBuffersAndThoseOfUnknownSizeGetWideOffsets() {
    Kernel kernel =
        kernel(
            "ld.global.u32 i, [other]; mul.wide.u32 p, i, 12; add.u64 p, sums, p;"
                + " st.global.f32 [p], x;",
            Targets.MALI);
    Launch small = launch(1, 1L << 30);
    assertThat(kernel.program(small).kernel()).contains("* 12u)").doesNotContain("12ul");
    Kernel.Specialization variant = kernel.specialize(small, small).orElseThrow();
    for (Launch other : new Launch[] {launch(1, 1L << 31), launch(1, 0)}) {
      assertThat(kernel.program(other).kernel()).contains("12ul");
      assertThat(variant.accepts(other)).isFalse();
    }
  }
}
