package dev.caraway.translator.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Slowdown;
import dev.caraway.translator.module.DeviceModule;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a warp's exchanges cost on a GPU with no sub-groups. The cases check their results. */
class ExchangesTest {
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 data) .reqntid 256 {
        .reg .b64 p, offset;
        .reg .b32 t, lane, mask, n;
        .reg .f32 x, y, a, b;
        .reg .pred q, first;
        .shared .align 4 .b8 total[8];
        ld.param.u64 p, [data];
        mov.u32 t, %tid.x;
        and.b32 lane, t, 31;
        setp.eq.u32 first, lane, 0;
        mul.wide.u32 offset, t, 8;
        add.u64 p, p, offset;
        ld.global.v2.f32 {x, y}, [p];
        CODE
      }
      """;
  private static final String STORE = "st.global.v2.f32 [p], {x, y};";

  private static KernelProgram translate(String code) {
    DeviceModule module = DeviceModule.load(KERNEL.replace("CODE", code), "k.ptx");
    return module
        .bind(module.kernels().get(0), Target.GENERIC_GPU, KernelOptions.DEFAULT)
        .program();
  }

  private static long barriersIn(String code) {
    return Pattern.compile("barrier\\(").matcher(translate(code).kernel()).results().count();
  }

  private static boolean isScheduled(String code) {
    return translate(code).slowdowns().stream()
        .anyMatch(slowdown -> slowdown.kind() == Slowdown.Kind.THREAD_SCHEDULER);
  }

  private static String ladder(String rung) {
    return IntStream.of(16, 8, 4, 2, 1)
        .mapToObj(distance -> rung.replace("#", distance + ", 31, -1"))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "2 ! shfl.sync.bfly.b32 a, x, #; add.f32 x, x, a; !",
        "2 ! shfl.sync.bfly.b32 a, x, #; max.f32 x, a, x; shfl.sync.bfly.b32 b, y, #; add.f32 y, y, b; !",
        "2 ! shfl.sync.down.b32 a, x, #; add.f32 x, x, a; ! @first",
        "2 ! shfl.sync.down.b32 a|q, x, #; @q add.f32 a, a, x; mov.f32 x, a; ! @first",
        "5 ! shfl.sync.down.b32 a, x, #; add.f32 x, x, a; !",
        "5 ! shfl.sync.bfly.b32 a, x, #; sub.f32 x, x, a; !",
        "5 ! shfl.sync.bfly.b32 a, x, #; add.f32 x, x, a; mul.f32 y, y, x; !",
        "5 ! shfl.sync.bfly.b32 a, x, #; shfl.sync.bfly.b32 b, y, #; sub.f32 x, x, b; sub.f32 y, y, a; !"
      })
  void fiveRungsTakeAsFewBarriersAsIsRight(int barriers, String rung, String guard) {
    assertThat(barriersIn(ladder(rung) + (guard == null ? "" : guard + " ") + STORE))
        .isEqualTo(barriers);
  }

  @Test
  void noExchangeIsDroppedPastAnAccess() {
    String rung = "shfl.sync.bfly.b32 a, x, #; add.f32 x, x, a; @first st.shared.f32 [total], y;";
    assertThat(barriersIn(ladder(rung) + STORE)).isEqualTo(5);
  }

  @Test
  void aVoteOrAReductionHasNoLoopOverLanes() {
    String code =
        "setp.gt.f32 q, x, y; @q ret; vote.sync.all.pred q, first, -1; selp.u32 n, t, 1, q;"
            + " redux.sync.max.u32 n, n, -1; st.global.u32 [p], n;";
    assertThat(barriersIn(code)).isEqualTo(3);
    assertThat(translate(code).kernel()).doesNotContain("for (");
  }

  @ParameterizedTest
  @CsvSource({"3, 255, 24, false", "3, 15, 28, false", "2, 255, 24, true", "3, 255, 16, true"})
  void tilesThatStayTogetherNeedNoScheduler(int shift, int tile, int start, boolean scheduled) {
    String code =
        """
        shr.u32 n, t, %s;
        and.b32 mask, t, %s;
        shl.b32 mask, %s, mask;
        LOOP: shfl.sync.bfly.b32 x, x, 1, 31, mask;
        sub.s32 n, n, 1;
        setp.ge.s32 q, n, 0;
        @q bra LOOP;
        bar.sync 0;
        """;
    assertThat(isScheduled(code.formatted(shift, start, tile) + STORE)).isEqualTo(scheduled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {
        "true  ! red.shared.add.f32 [total], x;",
        "true  ! red.shared.add.f32 [total], x; ld.shared.f32 y, [total+4];",
        "false ! red.shared.add.f32 [total], x; ld.shared.f32 y, [total];",
        "false ! atom.shared.add.f32 y, [total], x;",
        "false ! @first red.shared.add.f32 [total], x;"
      })
  void aWarpAddsItsTermsTogetherOnlyIfNoThreadCanTell(boolean together, String sum) {
    String code = sum + " bar.sync 0; ld.shared.f32 x, [total];" + STORE;
    assertThat(barriersIn(code)).isEqualTo(together ? 2 : 1);
  }
}
