package dev.caraway.translator.region;

import static dev.caraway.translator.Target.Extension.REQUIRED_SUB_GROUP_WIDTH;
import static dev.caraway.translator.Target.Extension.SUB_GROUP_BALLOT;
import static dev.caraway.translator.Target.Extension.SUB_GROUP_SHUFFLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.Targets;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.module.DeviceModule;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which exchanges are left to sub-groups. {@code ExtensionConformanceTest} runs such code. */
class SubGroupsTest {
  private static final String BARRIER = "barrier(CLK";
  private static final String SHUFFLE = "shfl.sync.bfly.b32 x, x, 1, 31, -1;";
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 data, .param .u32 count) BLOCK {
        .reg .b64 p, offset;
        .reg .b32 t, x, n, at;
        .reg .pred q;
        .shared .align 4 .b8 tile[4096];
        ld.param.u64 p, [data];
        ld.param.u32 n, [count];
        mov.u32 t, %tid.x;
        mul.wide.u32 offset, t, 4;
        add.u64 p, p, offset;
        ld.global.u32 x, [p];
        setp.eq.u32 q, x, 7;
        CODE
        st.global.u32 [p], x;
      }
      """;

  private static Target gpu(int width, Target.Extension... extensions) {
    return Target.GENERIC_GPU.withExtensions(Set.of(extensions), width);
  }

  private static KernelProgram translate(String block, String code, Target target) {
    DeviceModule module =
        DeviceModule.load(KERNEL.replace("BLOCK", block).replace("CODE", code), "k.ptx");
    return module.bind(module.kernels().get(0), target, KernelOptions.DEFAULT).program();
  }

  private static String kernel(String code, Target target) {
    return translate("", code, target).kernel();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "32 | shfl.sync.down.b32 x, x, n, 31, -1;                   | team_shuffle",
        "64 | shfl.sync.idx.b32 x, x, x, 31, -1;                    | team_shuffle",
        "32 | vote.sync.ballot.b32 x, q, n;                         | team_ballot",
        "64 | redux.sync.min.s32 x, x, -1;                          | team_reduce_min_s",
        "32 | redux.sync.xor.b32 x, x, -1;                          | team_reduce_xor",
        "32 | bar.warp.sync -1;                                     | team_barrier",
        "8  | shfl.sync.bfly.b32 x, x, 4, 31, -1;                   | team_shuffle",
        "8  | shfl.sync.idx.b32 x, x, n, 0x181f, -1;                | team_shuffle",
        "16 | shfl.sync.up.b32 x, x, 3, 0x1000, -1;                 | team_shuffle",
        "32 | setp.ge.u32 q, t, 64; @q ret; redux.sync.add.s32 x, x, -1; | team_reduce_add"
      })
  void whatStaysInASubGroupNeedsNoMemoryAndNoBarrier(int width, String code, String call) {
    assertThat(kernel(code, gpu(width, SUB_GROUP_SHUFFLE, SUB_GROUP_BALLOT)))
        .contains(call)
        .doesNotContain(BARRIER, "__local");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "8  | shfl.sync.bfly.b32 x, x, 8, 31, -1;",
        "8  | shfl.sync.bfly.b32 x, x, n, 31, -1;",
        "16 | shfl.sync.down.b32 x, x, 1, 31, -1;",
        "8  | shfl.sync.idx.b32 x, x, n, 0x101f, -1;",
        "32 | redux.sync.add.s32 x, x, 0xffff;",
        "64 | bar.warp.sync -1;",
        "32 | @q bra END; " + SHUFFLE + " END: bar.sync 0;",
        "32 | @q ret; match.any.sync.b32 x, x, -1;"
      })
  void whatASubGroupCannotDoGoesThroughMemory(int width, String code) {
    assertThat(kernel(code, gpu(width, SUB_GROUP_SHUFFLE, SUB_GROUP_BALLOT)))
        .contains(BARRIER)
        .doesNotContain("team_");
  }

  /** A work-item that returned would be missing from the call. */
  @ParameterizedTest
  @ValueSource(strings = {"@q ret;", "@q trap;", "@!q bra ON; setp.eq.u32 q, n, 0; @q ret; ON:"})
  void aLaneThatExitsLeavesItsWorkItemToMakeTheCall(String exit) {
    String code = kernel(exit + SHUFFLE, gpu(32, SUB_GROUP_SHUFFLE));
    assertThat(code).contains("team_shuffle").doesNotContain(BARRIER, "__local");
    // The one return is that of the check of the width.
    assertThat(code.substring(0, code.indexOf("team_shuffle"))).containsOnlyOnce("return");
    assertThat(code).containsPattern("\n  \\w+ = team_shuffle");
  }

  @ParameterizedTest
  @ValueSource(strings = {".reqntid 48", ".reqntid 16, 2"})
  void rowsMustBeWholeWarps(String block) {
    assertThat(translate(block, SHUFFLE, gpu(32, SUB_GROUP_SHUFFLE)).kernel())
        .doesNotContain("team_");
  }

  @Test
  void aBlockPastTheLimitKeepsItsExchangesInMemory() {
    Target small = gpu(32, SUB_GROUP_SHUFFLE).withMaxWorkGroupSize(64);
    assertThat(translate(".reqntid 128", SHUFFLE, small).kernel()).doesNotContain("team_");
  }

  @Test
  void narrowSubGroupsShareOneResultEach() {
    assertThat(kernel("vote.sync.ballot.b32 x, q, -1;" + SHUFFLE, gpu(16)))
        .containsOnlyOnce("team_ballot")
        .contains(BARRIER)
        .doesNotContain("team_shuffle", "for (");
  }

  @Test
  void anExchangeAfterAStoreToSharedMemoryStillOrdersIt() {
    String code =
        "mov.u32 at, tile; mad.lo.u32 at, t, 4, at; st.shared.u32 [at], x;" + SHUFFLE + SHUFFLE;
    assertThat(kernel(code, gpu(32, SUB_GROUP_SHUFFLE))).containsOnlyOnce("team_barrier");
    assertThat(kernel(code, gpu(8, SUB_GROUP_SHUFFLE))).containsOnlyOnce(BARRIER);
  }

  @Test
  void noWarpOverwritesWhatAnotherHasYetToRead() {
    String reduction = "ld.shared.u32 n, [tile]; add.u32 x, x, n;" + SHUFFLE + SHUFFLE;
    Target target = gpu(32, SUB_GROUP_SHUFFLE);
    assertThat(kernel(reduction, target)).doesNotContain(BARRIER);
    assertThat(kernel(reduction + "@q st.shared.u32 [tile], x;", target)).containsOnlyOnce(BARRIER);
  }

  @Test
  void aKernelChecksItsSubGroupsAndDemandsTheirWidthIfItCan() {
    Target pinned = gpu(16, SUB_GROUP_SHUFFLE, REQUIRED_SUB_GROUP_WIDTH);
    KernelProgram program = translate("", SHUFFLE, pinned);
    assertThat(program.kernel())
        .contains("intel_reqd_sub_group_size(16)", "team_has_width(16u)", "team_has_place");
    assertThat(program.buildOptions()).contains("-cl-std=CL3.0");
    assertThat(kernel(SHUFFLE, gpu(16, SUB_GROUP_SHUFFLE)))
        .contains("team_has_width")
        .doesNotContain("intel_");
    assertThat(kernel("", pinned)).isEqualTo(kernel("", Target.GENERIC_GPU));
  }

  @Test
  void aCpuAndNvidiaKeepTheirOwnForms() {
    for (Target target : Set.of(Targets.CPU, Targets.NVIDIA)) {
      assertThat(kernel(SHUFFLE, target.withExtensions(Set.of(SUB_GROUP_SHUFFLE), 32)))
          .isEqualTo(kernel(SHUFFLE, target));
    }
  }
}
