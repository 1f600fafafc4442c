package dev.caraway.translator.region;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.pass.ReportFaults;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Which values are the same for all threads of a block, a warp or a tile of it, among those that
 * will synchronise again. Everything starts uniform, and divergence spreads from the thread's
 * index.
 *
 * <p>A plain load from a uniform address is uniform, since another thread's write between the same
 * two syncs would be a race.
 */
final class Uniformity {
  private static final int WHOLE_BLOCK = 0;

  /** Also of a tile. */
  private final boolean ofWarp;

  private final boolean ofTile;

  /** Whether only a strip of one row runs at a time. */
  private final boolean inOneRow;

  private final Reconvergence anySync;
  private final Reconvergence ownSync;
  private final LaneArithmetic lanes;
  private final Uses uses;
  private final BitSet divergent = new BitSet();
  private final BitSet influenced = new BitSet();
  private final Deque<Value> work = new ArrayDeque<>();

  /** Values that are uniform only while what is added to the lane's number is. */
  private final Set<Value> recheck = new LinkedHashSet<>();

  private boolean syncsInOrder = true;

  private Uniformity(
      Graph graph, int group, Reconvergence anySync, Reconvergence ownSync, BlockShape shape) {
    ofWarp = group != WHOLE_BLOCK;
    ofTile = ofWarp && group < Teams.WARP;
    inOneRow = shape.inStrips();
    this.anySync = anySync;
    this.ownSync = ownSync;
    lanes = new LaneArithmetic(shape, ofWarp ? group : Teams.WARP);
    uses = new Uses(graph);
    graph.instructions().stream().filter(this::isSource).forEach(this::mark);
    while (!work.isEmpty()) {
      Cancellation.check();
      for (Value user : uses.of(work.pop())) {
        if (ofWarp && isSameInWarp(user)) {
          continue;
        }
        if (user.op() == Op.BRANCH) {
          diverge(user);
        } else if (!ofWarp || !lanes.dropsLane(user, this::isUniform)) {
          mark(user);
        } else {
          recheck.add(user);
        }
      }
      if (work.isEmpty()) {
        recheck.stream()
            .filter(value -> !lanes.dropsLane(value, this::isUniform))
            .forEach(this::mark);
      }
    }
  }

  static Uniformity ofWarp(Graph graph, Reconvergence anySync, BlockShape shape) {
    return new Uniformity(graph, Teams.WARP, anySync, anySync, shape);
  }

  /** Every sync of a warp must be of exactly such a tile. */
  static Uniformity ofTile(Graph graph, Reconvergence anySync, BlockShape shape, int lanes) {
    return new Uniformity(graph, lanes, anySync, anySync, shape);
  }

  static Uniformity ofBlock(
      Graph graph, Reconvergence anySync, Reconvergence barriers, BlockShape shape) {
    return new Uniformity(graph, WHOLE_BLOCK, anySync, barriers, shape);
  }

  boolean isUniform(Value value) {
    return !divergent.get(value.id());
  }

  /** Whether all threads that still wait for others run the block together and leave it one way. */
  boolean isConvergent(Block block) {
    return !influenced.get(block.id()) && isUniform(block.terminator());
  }

  /** Whether the threads reach the same syncs in the same order, unless they exit. */
  boolean syncsInOrder() {
    return syncsInOrder;
  }

  private boolean isSource(Value value) {
    return switch (value.op()) {
      case THREAD_INDEX ->
          ofWarp ? !lanes.isSameInWarp(value) : !inOneRow || value.immediate() == 0;
      case THREAD_RANK, ATOMIC, VOLATILE_ASSEMBLY, PROCEDURE -> true;
      case PEEK -> !ofWarp;
      case MEMBERS, COMBINE -> !ofTile && (!ofWarp || !hasWholeMask(value));
      case SUB_GROUP, TEAM_RESULT -> !ofWarp || !isSameInWarp(value);
      case LOAD ->
          value.access().ordering() == Detail.Ordering.VOLATILE
              || value.access().space() == Space.Cuda.LOCAL
              // Another block may record a fault at any time.
              || value.access().space().equals(ReportFaults.STATUS);
      default -> false;
    };
  }

  private static boolean isSameInWarp(Value value) {
    return (value.op() == Op.SUB_GROUP || value.op() == Op.TEAM_RESULT) && value.immediate() == 1;
  }

  private static boolean hasWholeMask(Value members) {
    List<Block> predecessors = members.block().predecessors();
    List<Value> before = predecessors.size() == 1 ? predecessors.get(0).instructions() : List.of();
    Value sync = before.size() < 2 ? members : before.get(before.size() - 2);
    return sync.detail() == Detail.Sync.CONVERGE
        || (sync.detail() == Detail.Sync.WARP && sync.operand(0).isConstant());
  }

  private void mark(Value value) {
    if (!divergent.get(value.id())) {
      divergent.set(value.id());
      work.add(value);
    }
  }

  private void diverge(Value branch) {
    Block block = branch.block();
    if (divergent.get(branch.id())) {
      return;
    }
    divergent.set(branch.id());
    if (ownSync.splits(block)) {
      Block meeting = ownSync.meeting(block);
      syncsInOrder &= meeting != null;
      influence(block, meeting, other -> syncsInOrder);
    } else if (anySync.splits(block)) {
      Block meeting = anySync.meeting(block);
      influence(block, meeting, other -> !ownSync.leadsToSync(other));
    }
  }

  /** Threads pass these blocks at different times, or a different number of times. */
  private void influence(Block branch, @Nullable Block meeting, Predicate<Block> within) {
    Set<Block> seen = new HashSet<>();
    Deque<Block> blocks = new ArrayDeque<>(branch.successors());
    while (!blocks.isEmpty()) {
      Cancellation.check();
      Block block = blocks.pop();
      if (!anySync.leadsToSync(block) || !within.test(block) || !seen.add(block)) {
        continue;
      }
      block.phis().forEach(this::mark);
      if (!block.equals(meeting)) {
        if (!influenced.get(block.id())) {
          block.instructions().stream()
              .filter(value -> !value.op().isPure() && !value.op().endsBlock())
              .forEach(this::mark);
        }
        influenced.set(block.id());
        blocks.addAll(block.successors());
      }
    }
  }
}
