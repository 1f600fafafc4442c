package dev.caraway.translator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Tools;
import dev.caraway.translator.Target.Extension;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.module.DeviceModule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An instruction takes a device's own form only if the device has it, and that form builds. */
class ExtensionsTest {
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 data) {
        .reg .b64 p, wide;
        .reg .b32 x, y;
        .reg .b16 h;
        .shared .align 8 .b8 tile[8];
        ld.param.u64 p, [data];
        ld.global.v2.u32 {x, y}, [p];
        ld.global.u64 wide, [p+8];
        ld.global.u16 h, [p+16];
        INSTRUCTION;
        st.global.u32 [p], x;
        st.global.u16 [p+16], h;
      }
      """;

  private static KernelProgram translate(String instruction, Target target) {
    DeviceModule module = DeviceModule.load(KERNEL.replace("INSTRUCTION", instruction), "k.ptx");
    return module.bind(module.kernels().get(0), target, KernelOptions.DEFAULT).program();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "FP16            | mul.f16 h, h, h                     | as_half(a) * as_half(b)   | 1.2",
        "FP16            | sub.f16x2 x, x, y                   | as_half2(a) + as_half2(b) | 1.2",
        "FP16            | cvt.rn.f16.f32 h, x                 | convert_half_rte          | 1.2",
        "FP16_FMA        | fma.rn.f16x2 x, x, y, y             | fma(as_half2              | 1.2",
        "DOT_PRODUCT     | dp4a.s32.u32 x, x, y, y             | dot_4x8packed_us_int      | 3.0",
        "ARM_DOT_PRODUCT | dp4a.u32.u32 x, x, y, y             | arm_dot(as_uchar4         | 1.2",
        "ARM_DOT_PRODUCT | dp4a.u32.s32 x, x, y, y             | arm_dot(as_char4          | 1.2",
        "FP32_ATOMIC_ADD | atom.global.add.f32 x, [p+32], y    | __global atomic_float     | 3.0",
        "FP32_ATOMIC_ADD | atom.shared.add.f32 x, [tile], y    | __local atomic_float      | 3.0",
        "FP64_ATOMIC_ADD | red.global.add.f64 [p+32], wide     | __global atomic_double    | 3.0"
      })
  void isUsedAndBuilds(
      Extension extension, String instruction, String form, String language, @TempDir Path folder)
      throws Exception {
    Set<Extension> others = EnumSet.complementOf(EnumSet.of(extension));
    assertThat(translate(instruction, Target.GENERIC_GPU.withExtensions(others, 0)).source())
        .doesNotContain(extension == Extension.ARM_DOT_PRODUCT ? "arm_" : form);
    KernelProgram program =
        translate(
            instruction,
            Target.GENERIC_GPU.withExtensions(EnumSet.of(extension, Extension.FP16), 0));
    assertThat(program.source()).contains(form);
    assertThat(program.buildOptions()).contains("-cl-std=CL" + language);

    Path clang = Path.of("/usr/bin/clang-19");
    Tools.require(clang);
    Path source = Files.writeString(folder.resolve("k.cl"), program.source());
    List<String> command = new ArrayList<>(List.of(clang.toString(), source.toString()));
    command.addAll(
        List.of("--target=spir64", "-fsyntax-only", "-Dcl_arm_integer_dot_product_int8"));
    command.addAll(List.of(program.buildOptions().split(" ")));
    Process compiler = new ProcessBuilder(command).redirectErrorStream(true).start();
    String log = new String(compiler.getInputStream().readAllBytes(), UTF_8);
    assertThat(compiler.waitFor()).as(log).isZero();
  }

  @ParameterizedTest
  @CsvSource({"0f0D800000, true", "0f8D800000, true", "0f0D7FFFFF, false", "0f00000000, false"})
  void onlyATermThatNoSubnormalCanChangeIsAddedNatively(String term, boolean natively) {
    String code =
        translate(
                "atom.global.add.f32 x, [p+32], " + term,
                Target.GENERIC_GPU.withExtensions(Set.of(Extension.FP32_ATOMIC_ADD), 0))
            .kernel();
    assertThat(code.contains("f32_atomic_add_global")).isEqualTo(natively);
    assertThat(code.contains("atomic_cmpxchg")).isEqualTo(!natively);
  }

  @Test
  void theGenericGpuHasNone() {
    assertThat(Target.GENERIC_GPU.extensions()).isEmpty();
    assertThat(Target.GENERIC_GPU.usesSubGroups()).isFalse();
  }
}
