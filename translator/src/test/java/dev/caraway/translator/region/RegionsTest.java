package dev.caraway.translator.region;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.pass.PromoteVariables;
import dev.caraway.translator.pass.Simplify;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RegionsTest {
  private static final BlockShape SHAPE = new BlockShape(1, 1024, true, null);

  private final Builder builder = new Builder(new Graph(new Position("k.ptx", 1, 1)));
  private final Value thread = builder.coordinate(Op.THREAD_INDEX, 0);
  private final Value firstWarp = builder.op(Op.LT_U, thread, 32);
  private final Value oddLane = builder.op(Op.NE, builder.op(Op.AND, thread, 1), 0);
  private final Value count =
      builder.argument(new Argument(Argument.Kind.PARAMETER, null, 0, Integer.BYTES));

  private void barrier() {
    builder.sync(Detail.Sync.BARRIER, builder.i32(0), builder.i32(0));
  }

  private void warpSync() {
    builder.share(builder.i32(-1), List.of());
  }

  private void work() {
    builder.store(Space.Cuda.SHARED, thread, thread);
  }

  private Optional<LockstepPlan> plan(BlockShape shape) {
    if (!builder.block().isEnded()) {
      builder.exit();
      PromoteVariables.run(builder.graph());
      Simplify.run(builder.graph());
    }
    return LockstepPlan.of(builder.graph(), new SyncPoints(builder.graph()), shape);
  }

  /** A line for each region: the sync before it, its part in a zone, and where it leads. */
  private List<String> regions() {
    LockstepPlan plan = plan(SHAPE).orElseThrow();
    List<String> lines = new ArrayList<>();
    for (Region region : plan.regions.all()) {
      lines.add(
          region.number
              + (region.sync == null ? "" : " after " + region.sync)
              + (plan.zoneOf(region) == null ? "" : plan.isZoneMember(region) ? " member" : " head")
              + (plan.isGuarded(region) ? " guarded" : "")
              + " to "
              + region.targets.stream().map(target -> target.number).sorted().toList());
    }
    return lines;
  }

  @Test
  void branchesAndLoopsWithNoSyncStayInsideARegion() {
    builder.when(oddLane, this::work);
    barrier();
    builder.times(thread, i -> work());
    assertThat(regions()).containsExactly("1 to [2]", "2 after BARRIER to []");
  }

  @Test
  void aLoopThatAllThreadsRepeatTogetherBecomesALoopOfRegions() {
    builder.times(
        count,
        i -> {
          work();
          barrier();
        });
    work();
    assertThat(regions())
        .containsExactly("1 to [2]", "2 to [3]", "3 after BARRIER to [2, 4]", "4 to []");
  }

  @Test
  void regionsAfterAnEarlyExitAreGuarded() {
    builder.when(oddLane, builder::exit);
    barrier();
    work();
    assertThat(regions()).containsExactly("1 to [2]", "2 after BARRIER guarded to []");
  }

  /** The worked example of the docs. */
  @Test
  void warpsThatGoDifferentWaysBetweenBarriersFormAZone() {
    work();
    barrier();
    builder.when(
        firstWarp,
        () -> {
          warpSync();
          work();
        });
    barrier();
    work();
    assertThat(regions())
        .containsExactly(
            "1 to [2]",
            "2 after BARRIER head to [3, 4]",
            "3 after WARP member guarded to [4]",
            "4 member guarded to [5]",
            "5 after BARRIER to []");
  }

  @Test
  void aBranchSplitsWarpsUnlessRowsAreWholeWarps() {
    builder.when(firstWarp, this::warpSync);
    barrier();
    assertThat(plan(SHAPE)).isPresent();
    assertThat(plan(new BlockShape(1, 1024, false, null))).isEmpty();
  }

  @Test
  void aWholeWarpMayLoopPastItsSync() {
    Value warp = builder.op(Op.SHR_U, thread, 5);
    builder.times(
        builder.op(Op.ADD, warp, 1), i -> builder.when(builder.op(Op.NE, i, 2), this::warpSync));
    barrier();
    assertThat(plan(SHAPE)).isPresent();
  }

  @Test
  void lanesThatReachDifferentSyncsNeedTheScheduler() {
    builder.when(oddLane, this::warpSync);
    barrier();
    assertThat(plan(SHAPE)).isEmpty();
  }

  @Test
  void warpsThatReachDifferentBarriersNeedTheScheduler() {
    builder.choose(firstWarp, this::barrier, this::barrier);
    assertThat(plan(SHAPE)).isEmpty();
  }

  @Test
  void aBarrierForSomeThreadsNeedsTheScheduler() {
    builder.sync(Detail.Sync.BARRIER, builder.i32(1), builder.i32(64));
    assertThat(plan(SHAPE)).isEmpty();
  }

  @Test
  void aThreadThatYieldsNeedsTheScheduler() {
    builder.times(count, i -> builder.sync(Detail.Sync.YIELD));
    assertThat(plan(SHAPE)).isEmpty();
  }

  @Test
  void threadsShareOneCopyOnlyOfWhatIsTheSameForAll() {
    Value same = builder.load(Space.Cuda.SHARED, Type.I32, count);
    Value own = builder.load(Space.Cuda.SHARED, Type.I32, thread);
    barrier();
    builder.store(Space.Cuda.SHARED, same, own);
    LockstepPlan plan = plan(SHAPE).orElseThrow();
    assertThat(plan.isShared(same)).isTrue();
    assertThat(plan.isShared(own)).isFalse();
  }
}
