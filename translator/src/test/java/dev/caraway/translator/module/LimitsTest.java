package dev.caraway.translator.module;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Position;
import dev.caraway.translator.Targets;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.analysis.Origins;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.pass.Simplify;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
  private static final long MIB = 1 << 20;
  private static final String HEADER = ".version 8.0\n.target sm_80\n.address_size 64\n";

  private static String kernelOf(String statement, int copies) {
    return HEADER
        + ".func (.reg .b32 y) f(.reg .b32 x) {\n"
        + "mad.lo.u32 x, x, x, 1;\n".repeat(99)
        + "mov.u32 y, x; }\n"
        + ".entry k(.param .u64 data) { .reg .b64 p; .reg .b32 r;\n"
        + "ld.param.u64 p, [data]; ld.global.u32 r, [p];\n"
        + (statement + "\n").repeat(copies)
        + "st.global.u32 [p], r; }";
  }

  private static Kernel bind(String ptx, long heapBytes) {
    DeviceModule module = DeviceModule.load(ptx, "k.ptx");
    return module.bind(module.kernels().get(0), Targets.CPU, KernelOptions.DEFAULT, heapBytes);
  }

  private static void assertTooLarge(Runnable work, String... words) {
    TranslationException refusal = catchThrowableOfType(TranslationException.class, work::run);
    assertThat(refusal).hasMessageContainingAll(words);
    assertThat(refusal.reason()).isEqualTo(TranslationException.Reason.TOO_LARGE);
  }

  @AfterEach
  void clearInterrupt() {
    Thread.interrupted();
  }

  @Test
  void aLongKernelIsRefusedWithItsSizeAndTheLimit() {
    Kernel kernel = bind(kernelOf("mad.lo.u32 r, r, r, 1;", 20_000), 4 * MIB);
    assertTooLarge(kernel::program, "the kernel k has 20003 instructions", "limit of 4 MiB");
    assertThat(kernel.estimatedHeapBytes()).isGreaterThan(4 * MIB);
  }

  @Test
  void everyInlinedCopyCounts() {
    Kernel kernel = bind(kernelOf("call (r), f, (r);", 100), 4 * MIB);
    assertTooLarge(kernel::program, "has 10103 instructions");
  }

  @Test
  void whatLaterPassesAddCounts() {
    // Distances with no pattern keep the shuffles from being rolled up.
    String shuffles =
        new Random(1)
            .ints(300, 1, 32)
            .mapToObj("shfl.sync.down.b32 r, r, %d, 31, -1;"::formatted)
            .collect(Collectors.joining("\n"));
    Kernel kernel = bind(kernelOf(shuffles, 1), MIB);
    assertThat(kernel.printIr("lower")).contains("shuffle_down");
    assertTooLarge(kernel::program, "has 303 instructions");
  }

  @Test
  void aLongModuleIsRefusedWhileItIsParsed() {
    String ptx = kernelOf("mad.lo.u32 r, r, r, 1;", 20_000);
    assertTooLarge(() -> DeviceModule.load(ptx, "k.ptx", MIB), "20107 lines", "limit of 1 MiB");
    assertThat(DeviceModule.load(ptx, "k.ptx", 16 * MIB).kernels()).hasSize(1);
  }

  /** These spend the most for their length, checked and on a board that must emulate the most. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "apps/attention",
        "apps/bfs",
        "reported/four_spaces_in_a_record",
        "sync/block_lock",
        "tensor/wmma_gemm",
        "texture/volume"
      })
  void theEstimateIsEnough(String name) throws IOException {
    Path file = Path.of("src/test/resources/conformance", name, "kernel.ptx");
    DeviceModule module = DeviceModule.load(Files.readString(file), "kernel.ptx");
    KernelOptions checked = new KernelOptions(true, false, true, KernelOptions.DEFAULT_STACK_BYTES);
    for (KernelSignature kernel : module.kernels()) {
      long estimate = module.bind(kernel, Targets.POWERVR, checked).estimatedHeapBytes();
      assertThat(module.bind(kernel, Targets.POWERVR, checked, estimate).program().kernel())
          .contains("__kernel");
    }
  }

  @Test
  void anInterruptStopsParsingAndTranslatingAndIsNotRemembered() {
    String ptx = kernelOf("call (r), f, (r);", 1);
    Kernel kernel = bind(ptx, 16 * MIB);
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> DeviceModule.load(ptx, "k.ptx"))
        .isInstanceOf(CancellationException.class);
    assertThatThrownBy(kernel::program).isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> kernel.printIr("lower")).isInstanceOf(CancellationException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(kernel.program().kernel()).contains("__kernel");
  }

  @Test
  void anInterruptStopsPassesThatAddNothingToTheGraph() {
    Builder builder = new Builder(new Graph(new Position("k.ptx", 1, 1)));
    builder.exit();
    Graph graph = builder.graph();
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Simplify.run(graph)).isInstanceOf(CancellationException.class);
    assertThatThrownBy(() -> new Origins(graph, Set.of(), true))
        .isInstanceOf(CancellationException.class);
  }
}
