package dev.caraway.translator.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Position;
import dev.caraway.translator.Target;
import dev.caraway.translator.Targets;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.module.DeviceModule;
import dev.caraway.translator.module.Kernel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineTest {
  private static final String KERNEL =
      """
      .version 8.0
      .target sm_80
      .address_size 64
      .entry k(.param .u64 data) {
        .reg .b64 p;
        .reg .b32 r, m;
        .reg .pred c;
        ld.param.u64 p, [data];
        ld.global.u32 r, [p];
        setp.ne.u32 c, r, 0;
        STATEMENT
        st.global.u32 [p], r;
      }
      """;

  private static Kernel bind(String statement, Target target) {
    DeviceModule module = DeviceModule.load(KERNEL.replace("STATEMENT", statement), "k.ptx");
    return module.bind(module.kernels().get(0), target, KernelOptions.DEFAULT);
  }

  @Test
  void aPassOutOfOrderIsRefusedWithTheReason() {
    List<Pass> passes = new ArrayList<>(List.of(Pass.values()));
    Collections.swap(
        passes, passes.indexOf(Pass.RESOLVE_POINTERS), passes.indexOf(Pass.FOLD_BY_RANGE));
    assertThatThrownBy(() -> PassOrder.checked(passes))
        .hasMessage(
            "resolve-pointers must run before fold-by-range: the checks must exist to be removed");
  }

  @Test
  void aPassThatBreaksTheGraphIsNamed() {
    Builder builder = new Builder(new Graph(new Position("k.ptx", 3, 1)));
    builder.op(Op.ADD, builder.i32(1), builder.i64(2));
    builder.exit();
    assertThatThrownBy(
            () -> Pipeline.run(Pass.SPREAD_LOOPS, () -> Optional.of(builder.graph()), Set.of()))
        .hasMessageContainingAll("the pass spread-loops failed", "k.ptx:3:1 has the wrong types");
  }

  @Test
  void aPassThatLeavesARemovedOperationIsNamed() {
    Builder builder = new Builder(new Graph(new Position("k.ptx", 3, 1)));
    builder.sync(Detail.Sync.YIELD);
    builder.exit();
    assertThatThrownBy(
            () ->
                Pipeline.run(Pass.MAP_THREADS, () -> Optional.of(builder.graph()), Set.of(Op.SYNC)))
        .hasMessageContainingAll("the pass map-threads failed", "sync [yield]", "should be gone");
  }

  @Test
  void thePageListsEveryPassInOrder() throws IOException {
    String page = Files.readString(Path.of("../docs/translator.md"));
    assertThat(page.substring(page.indexOf("## Passes")))
        .containsSubsequence(Kernel.passes().stream().map(pass -> "`" + pass + "`").toList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      shfl.sync.bfly.b32 r, r, 1, 31, -1; => [shuffle_butterfly] => 70 => shfl.sync.bfly.b32
      vote.sync.ballot.b32 r, c, -1; => [ballot] => 70 => vote.sync.ballot.b32
      redux.sync.min.u32 r, r, -1; => [reduce_min_u] => 80 => redux.sync.min.u32
      mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {r, m}, {r}, {r}, {r, r}; => matrix_product => 80 => mma.sync
      """)
  void anOperationKeepsItsMeaningUntilABackEndChoosesItsForm(
      String statement, String operation, int architecture, String ptx) {
    Kernel recent = bind(statement, Targets.nvidia(architecture));
    assertThat(recent.printIr("lower"))
        .contains(operation)
        .isEqualTo(bind(statement, Targets.MALI).printIr("lower"));
    assertThat(recent.printIr("choose-forms")).contains(ptx).doesNotContain("[warp]");
    for (Target other : List.of(Targets.nvidia(architecture - 5), Targets.MALI)) {
      assertThat(bind(statement, other).printIr("choose-forms"))
          .contains("[warp]")
          .doesNotContain(ptx);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      shfl.down.b32 r, r, 1, 31; => shfl.sync.down.b32 r, r, 1, 31, m;
      vote.ballot.b32 r, c; => vote.sync.ballot.b32 r, c, m;
      """)
  void aFormWithNoMaskWorksOnTheActiveLanes(String old, String masked) {
    for (Target target : List.of(Targets.CPU, Targets.NVIDIA, Targets.MALI)) {
      assertThat(bind(old, target).program().kernel().replaceAll("v\\d+", "v"))
          .isEqualTo(
              bind("activemask.b32 m; " + masked, target)
                  .program()
                  .kernel()
                  .replaceAll("v\\d+", "v"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
      mov.f64 e, d; => false
      selp.f64 e, d, 0d4000000000000000, c; => false
      mul.f64 e, d, d; => true
      cvt.rn.f64.u32 e, r; => true
      """)
  void onlyArithmeticOnDoublesCountsAsEmulation(String statement, boolean emulated) {
    String code =
        ".reg .f64 d, e; ld.global.f64 d, [p+8]; " + statement + " st.global.f64 [p+16], e;";
    assertThat(bind(code, Targets.MALI).program().emulated().contains(Target.Feature.FP64))
        .isEqualTo(emulated);
  }
}
