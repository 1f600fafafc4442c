package dev.caraway.translator.lower;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.Targets;
import dev.caraway.translator.module.DeviceModule;
import org.junit.jupiter.api.Test;

/** The forms that recursive, virtual and math calls take. */
class CallsTest {
  private static String translate(Target target, String functions, String body) {
    DeviceModule module =
        DeviceModule.load(
            ".version 8.0\n.target sm_80\n.address_size 64\n"
                + functions
                + ".entry k(.param .u64 data) { .reg .b64 p, q, r; .reg .b32 v;"
                + " ld.param.u64 p, [data]; mov.u32 v, %tid.x; "
                + body
                + " st.global.u32 [p], v; }",
            "k.ptx");
    return module.bind(module.kernels().get(0), target, KernelOptions.DEFAULT).program().kernel();
  }

  /** Each call reads through the pointer, hands one on, and combines the result with its word. */
  private static String recursion(String handedOn, String combination) {
    return recursion(Targets.NVIDIA, handedOn, combination);
  }

  private static String recursion(Target target, String handedOn, String combination) {
    return translate(
        target,
        """
        .func (.reg .b32 sum) f(.reg .b64 p, .reg .b32 n) { .reg .b32 less, word; .reg .b64 q;
          .reg .pred c; mov.u32 sum, 0; setp.eq.u32 c, n, 0; @c ret; ld.u32 word, [p];
          ld.u64 q, [p+8]; sub.u32 less, n, 1; call (sum), f, (%s, less); %s sum, sum, word; }
        """
            .formatted(handedOn, combination),
        "call (v), f, (p, v);");
  }

  @Test
  void aPointerThatIsHandedOnUnchangedNeedsNoLookup() {
    assertThat(recursion("p", "sub.u32")).doesNotContain("table");
    assertThat(recursion("q", "sub.u32")).contains("table");
  }

  @Test
  void aSumNeedsNoStack() {
    assertThat(recursion("p", "add.u32")).doesNotContain("locals");
    assertThat(recursion("p", "sub.u32")).contains("locals");
  }

  @Test
  void onlyACpuHasACopyForEachOfTheFirstLevels() {
    String read = "(buffer0)";
    assertThat(recursion(Targets.CPU, "p", "sub.u32").lines().filter(line -> line.contains(read)))
        .hasSizeGreaterThan(16);
    assertThat(recursion("p", "sub.u32").lines().filter(line -> line.contains(read)))
        .hasSizeLessThan(4);
  }

  private static String sines(Target target, int count) {
    return translate(
        target,
        ".extern .func (.reg .b64 y) __nv_sin(.reg .b64 x);",
        "ld.u64 q, [p]; " + "call (q), __nv_sin, (q);".repeat(count) + " st.u64 [p+8], q;");
  }

  @Test
  void aCpuInlinesOnlyAFewSines() {
    assertThat(sines(Targets.CPU, 4)).contains("f64_sin(");
    assertThat(sines(Targets.CPU, 40)).contains("f64_sin_called(").doesNotContain("f64_sin(");
    assertThat(sines(Targets.NVIDIA, 40)).contains("f64_sin(");
  }

  @Test
  void onlyAVtableIsTakenToBeConstant() {
    String method = ".func (.reg .b32 one) f() { mov.u32 one, 1; } .global .u64 %s[3] = {0, 0, f};";
    String call =
        "ld.u64 q, [p]; ld.u64 r, [q]; targets: .calltargets f; call (v), r, (), targets;";
    assertThat(translate(Targets.NVIDIA, method.formatted("_ZTV1A"), call))
        .contains("module_data_pointer");
    assertThat(translate(Targets.NVIDIA, method.formatted("handlers"), call))
        .doesNotContain("module_data_pointer");
  }
}
