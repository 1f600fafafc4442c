package dev.caraway.translator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.module.DeviceModule;
import dev.caraway.translator.module.Kernel;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What drivers need of the generated code, to build it quickly and well. */
class CodeShapeTest {
  private static final KernelOptions CHECKED = new KernelOptions(true, false, false, 4096);

  private static Kernel kernel(String before, String body, Target target, KernelOptions options) {
    DeviceModule module =
        DeviceModule.load(
            ".version 8.0\n.target sm_80\n.address_size 64\n"
                + before
                + ".entry k(.param .u64 data) { .reg .b64 p, q, r; .reg .b32 i, v<99>; .reg .pred c;"
                + " ld.param.u64 p, [data]; mov.u32 i, %tid.x; "
                + body
                + "}",
            "k.ptx");
    return module.bind(module.kernels().get(0), target, options);
  }

  private static long count(String regex, KernelProgram program) {
    return Pattern.compile(regex).matcher(program.kernel()).results().count();
  }

  @Test
  void noJumpLeavesTheScopeOfAVariable() {
    String loop =
        "L: ld.global.u32 v0, [p]; mul.wide.u32 q, v0, 4; add.u64 p, p, q; st.global.u32 [p], v0;"
            + " setp.ne.u32 c, v0, i; @c bra L;";
    KernelProgram program = kernel("", loop, Targets.NVIDIA, CHECKED).program();
    assertThat(program.kernel()).contains("for (;;)").doesNotContainPattern("   u(int|long) v");
  }

  @Test
  void accessesFromOneLoadedPointerShareItsLookup() {
    String indexed =
        "ld.global.u64 p, [p]; mul.wide.s32 q, i, 4; add.u64 q, p, q; ld.global.u32 v0, [q+-4];"
            + " ld.global.u32 v1, [q+4]; add.u32 v0, v0, v1; st.global.u32 [p+8], v0;";
    assertThat(
            count(
                "table_entry", kernel("", indexed, Targets.MALI, KernelOptions.DEFAULT).program()))
        .isEqualTo(1);
    // A wide distance may lead to another allocation.
    String moved =
        "ld.global.u64 r, [p+8]; ld.global.u64 p, [p]; shl.b64 r, r, 2; add.u64 q, p, r;"
            + " ld.global.u32 v0, [q]; st.global.u32 [p], v0;";
    assertThat(
            count("table_entry", kernel("", moved, Targets.MALI, KernelOptions.DEFAULT).program()))
        .isEqualTo(2);
  }

  private static long linesWithCalls(int calls) {
    String recursive =
        """
        .func (.reg .b32 sum) f(.reg .b32 n) { .reg .b32 less; .reg .pred c; mov.u32 sum, 0;
          setp.eq.u32 c, n, 0; @c ret; sub.u32 less, n, 1; call (sum), f, (less); add.u32 sum, sum, n; }
        """;
    String body =
        IntStream.range(0, calls)
                .mapToObj(k -> "add.u32 i, i, 1; call (v%d), f, (i);".formatted(k))
                .collect(Collectors.joining())
            + IntStream.range(0, calls)
                .mapToObj(k -> "st.global.u32 [p+%d], v%d;".formatted(4 * k, k))
                .collect(Collectors.joining());
    return count("\n", kernel(recursive, body, Targets.CPU, CHECKED).program());
  }

  @Test
  void codeGrowsInProportionToTheCallsOfARecursiveFunction() {
    assertThat(linesWithCalls(80)).isLessThan(11 * linesWithCalls(8));
  }

  @Test
  void dynamicSharedMemoryKeepsClearOfADriversPadding() {
    Target plain = Targets.NVIDIA;
    Target padded =
        new Target(
            false,
            plain.maxWorkGroupSize(),
            plain.maxWorkItemSizes(),
            48 << 10,
            plain.maxParameterBytes(),
            plain.ptxArchitecture(),
            plain.features(),
            Set.of(Target.Quirk.PADS_LOCAL_ARGUMENTS));
    Kernel kernel =
        kernel(".extern .shared .b8 s[];", "st.shared.u32 [s], i;", padded, KernelOptions.DEFAULT);
    for (int bytes : new int[] {49136, 49137, 49152}) {
      Launch launch = new Launch(Dim3.ONE, Dim3.ONE, bytes, ByteBuffer.allocate(8), number -> 0);
      assertThat(kernel.program(launch).sharedInScratch()).isEqualTo(bytes > 49136);
    }
  }
}
