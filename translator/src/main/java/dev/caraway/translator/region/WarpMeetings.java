package dev.caraway.translator.region;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.analysis.LaneRaces;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the syncs of warps whose results all lanes take together, and what is known of each. */
final class WarpMeetings {
  /**
   * A sync of a warp.
   *
   * @param readers what takes a result from it
   * @param isWhole whether all 32 lanes reach it, or none does
   * @param followsStore whether it is the first sync after some store to shared memory
   * @param separatesWarps whether it is the first after the whole block has read a place in shared
   *     memory, with a store ahead and no barrier between
   */
  record Meeting(
      Value sync,
      List<Value> readers,
      boolean isWhole,
      boolean followsStore,
      boolean separatesWarps) {}

  private final SyncPoints points;
  private final Uniformity uniformity;
  private final List<Meeting> meetings = new ArrayList<>();

  /** The block's rows must be whole warps. */
  WarpMeetings(Graph graph, SyncPoints points, LockstepPlan plan, BlockShape shape) {
    this.points = points;
    Reconvergence anySync = new Reconvergence(graph, points, kind -> true);
    uniformity = Uniformity.ofWarp(graph, anySync, shape);
    Set<Block> afterExits =
        reach(blocksWhere(block -> losesLanes(block, anySync)), Block::successors);
    Set<Block> afterStores = reach(blocksWhere(WarpMeetings::storesShared), this::beforeNextSync);
    Set<Block> afterBroadcasts =
        reach(blocksWhere(block -> loadsForAll(block, plan)), this::beforeNextSync);
    Set<Block> beforeStores =
        reach(blocksWhere(WarpMeetings::storesShared), this::sinceLastBarrier);
    Set<Block> parted =
        reach(
            blocksWhere(block -> !uniformity.isUniform(block.terminator())).stream()
                .flatMap(block -> block.successors().stream())
                .toList(),
            this::beforeNextSync);
    for (Value sync : points.all()) {
      Cancellation.check();
      if (SyncPoints.kindOf(sync).isBlockWide()) {
        continue;
      }
      List<Value> readers =
          reach(sync.block().successors(), this::beforeNextSync).stream()
              .flatMap(block -> block.instructions().stream())
              .filter(Exchange::readsSync)
              .toList();
      if (readers.stream().map(Value::block).noneMatch(parted::contains)) {
        meetings.add(
            new Meeting(
                sync,
                readers,
                !afterExits.contains(sync.block()),
                afterStores.contains(sync.block()),
                afterBroadcasts.contains(sync.block())
                    && sync.block().successors().stream().anyMatch(beforeStores::contains)));
      }
    }
  }

  List<Meeting> all() {
    return meetings;
  }

  boolean isSameInWarp(Value value) {
    return uniformity.isUniform(value);
  }

  /** Whether some lanes may leave here for good, while others of their warp go on to a sync. */
  private boolean losesLanes(Block block, Reconvergence anySync) {
    return block.successors().size() == 2
        && anySync.leadsToSync(block)
        && !anySync.splits(block)
        && !uniformity.isConvergent(block);
  }

  private static boolean storesShared(Block block) {
    return block.instructions().stream()
        .anyMatch(
            value -> LaneRaces.isShared(value, Op.STORE) || LaneRaces.isShared(value, Op.ATOMIC));
  }

  private static boolean loadsForAll(Block block, LockstepPlan plan) {
    return block.instructions().stream()
        .anyMatch(value -> LaneRaces.isShared(value, Op.LOAD) && plan.isUniform(value.operand(0)));
  }

  private List<Block> blocksWhere(Predicate<Block> test) {
    return points.blocks().stream().filter(test).toList();
  }

  private List<Block> beforeNextSync(Block block) {
    return points.endOf(block) == null ? block.successors() : List.of();
  }

  private List<Block> sinceLastBarrier(Block block) {
    Value sync = points.before(block);
    return sync != null && SyncPoints.kindOf(sync).isBlockWide() ? List.of() : block.predecessors();
  }

  private static Set<Block> reach(List<Block> starts, Function<Block, List<Block>> onward) {
    Set<Block> reached = new LinkedHashSet<>();
    Components.of(starts, onward).forEach(reached::addAll);
    return reached;
  }
}
