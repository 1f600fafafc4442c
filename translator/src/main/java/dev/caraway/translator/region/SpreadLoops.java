package dev.caraway.translator.region;

import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.analysis.RarePath;
import dev.caraway.translator.analysis.RowSteps;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.pass.MemoryLayout;
import dev.caraway.translator.pass.SplitVectors;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Shapes a block's code for a CPU's vector units, where each lane is a thread. A driver vectorises
 * only innermost loops of scalar accesses, so a loop that all threads repeat together gets a
 * barrier, which is free there and puts the loop outside the loops over threads. A loop that few
 * threads reach is deferred, or else fenced off by two barriers.
 */
public final class SpreadLoops {
  /** Each loop costs a few analyses of the whole kernel. */
  private static final int MAX_LOOPS = 16;

  private static final int MAX_RARE_PATHS = 32;

  /** With a barrier each thread needs its own local arrays, and more than this leave the cache. */
  private static final int MAX_LOCAL_BYTES = 64 << 10;

  // A loop under this many branches, none of which all threads take alike, is taken to be rare.
  private static final int LEAST_DEPTH = 2;
  private static final int MAX_DEPTH = 6;

  private final Graph graph;
  private final BlockShape shape;
  private final int zoneMembers;

  private SpreadLoops(Graph graph, BlockShape shape, int zoneMembers) {
    this.graph = graph;
    this.shape = shape;
    this.zoneMembers = zoneMembers;
  }

  /**
   * What the pass did and found.
   *
   * @param spread whether any loop now stands outside the loops over threads
   * @param rivals the other orders that are worth timing
   */
  public record Outcome(boolean spread, Set<ThreadOrder> rivals) {}

  public static Outcome run(Graph graph, BlockShape shape, MemoryLayout layout) {
    boolean split = SplitVectors.run(graph, access -> true);
    // This cuts blocks at their syncs, so it comes before any is remembered.
    Optional<LockstepPlan> plan = LockstepPlan.of(graph, new SyncPoints(graph), shape);
    Dominators dominators = Dominators.of(graph);
    Loops loops = new Loops(dominators);
    List<RarePath> rare = RarePath.allIn(dominators, loops);
    Set<Block> usual = new LinkedHashSet<>(dominators.order());
    rare.forEach(path -> usual.removeAll(path.blocks()));
    List<Block> headers = usual.stream().filter(loops::isHeader).toList();
    List<Block> wanted =
        headers.size() > MAX_LOOPS
            ? List.of()
            : headers.stream().filter(header -> gains(graph, loops, header)).toList();
    RivalOrders rivals = new RivalOrders(dominators, usual, wanted, shape, layout);
    boolean spread = false;
    if (plan.isPresent()
        && localsFit(shape, layout)
        && headers.size() <= MAX_LOOPS
        && rare.size() <= MAX_RARE_PATHS) {
      SpreadLoops pass = new SpreadLoops(graph, shape, plan.get().zoneMembers());
      if (wanted.isEmpty()) {
        pass.endGuard(dominators, usual);
      }
      for (Block header : wanted) {
        spread |= pass.addBarrier(header, 0) || pass.fenceOff(header);
      }
      for (RarePath path : rare) {
        spread |=
            pass.defer(path)
                || pass.fenceOff(
                    path.blocks().stream().filter(loops::isHeader).findFirst().orElseThrow());
      }
    }
    return new Outcome(spread, rivals.given(spread, split));
  }

  static boolean localsFit(BlockShape shape, MemoryLayout layout) {
    return (long) layout.localBytes() * shape.slots() <= MAX_LOCAL_BYTES;
  }

  /**
   * Under a mask, LLVM gathers even a word that all lanes load. A barrier after the test that lets
   * threads leave gives blocks that lose none a copy with no mask.
   */
  private void endGuard(Dominators dominators, Set<Block> usual) {
    RowSteps steps = new RowSteps(dominators);
    usual.stream()
        .filter(block -> followsGuard(block, steps))
        .filter(
            block ->
                block.instructions().stream()
                    .anyMatch(value -> value.op() == Op.LOAD && steps.isSameInRow(value)))
        .findFirst()
        .ifPresent(block -> addBarrier(block, 0));
  }

  private static boolean followsGuard(Block block, RowSteps steps) {
    return block.predecessors().size() == 1
        && block.predecessors().stream()
            .filter(from -> from.terminator().op() == Op.BRANCH)
            .filter(from -> !steps.isSameInRow(from.terminator().operand(0)))
            .flatMap(from -> from.successors().stream())
            .anyMatch(to -> to.instructions().get(0).op() == Op.EXIT);
  }

  private boolean defer(RarePath path) {
    List<Block> exits = path.exits();
    if (exits.size() != 1
        || !DeferRarePath.suits(path, exits.get(0), Dominators.of(graph))
        || !addBarrier(exits.get(0), 0)) {
      return false;
    }
    exits.get(0).instructions().remove(0);
    DeferRarePath.run(graph, path, exits.get(0));
    return true;
  }

  private boolean fenceOff(Block header) {
    Dominators dominators = Dominators.of(graph);
    int depth = 0;
    for (Block fork = header; !fork.equals(graph.entry()) && depth < MAX_DEPTH; ) {
      fork = dominators.parent(fork);
      Block meeting = meetingOf(fork, dominators);
      if (meeting == null || dominators.rank(meeting) <= dominators.rank(header)) {
        continue;
      }
      depth++;
      if (addBarrier(meeting, 0)) {
        if (depth < LEAST_DEPTH || !addBarrier(fork, fork.instructions().size() - 1)) {
          meeting.instructions().remove(0);
          return false;
        }
        return true;
      }
    }
    return false;
  }

  /** The last block at which ways from a branch join. */
  private static @Nullable Block meetingOf(Block fork, Dominators dominators) {
    return fork.successors().size() < 2
        ? null
        : dominators.order().stream()
            .filter(
                block -> block.predecessors().size() > 1 && dominators.parent(block).equals(fork))
            .reduce((earlier, later) -> later)
            .orElse(null);
  }

  /** Returns false, and leaves none, unless all threads would reach it together. */
  private boolean addBarrier(Block block, int index) {
    Value zero = graph.constant(Type.I32, 0);
    block.add(
        graph.newValue(
            Op.SYNC,
            Type.VOID,
            List.of(zero, zero),
            0,
            Detail.Sync.BARRIER,
            block.terminator().position()));
    Collections.rotate(block.instructions().subList(index, block.instructions().size()), 1);
    boolean suits =
        LockstepPlan.of(graph, new SyncPoints(graph), shape)
            .filter(tried -> tried.zoneMembers() <= zoneMembers)
            .isPresent();
    if (!suits) {
      block.instructions().remove(index);
    }
    return suits;
  }

  /** A loop that waits already is outside, and one with atomics would not be vectorised. */
  private static boolean gains(Graph graph, Loops loops, Block header) {
    return graph.blocks().stream()
        .filter(block -> loops.contains(header, block))
        .flatMap(block -> block.instructions().stream())
        .noneMatch(
            value ->
                value.op() == Op.SYNC
                    || value.op() == Op.ATOMIC
                    || (value.detail() instanceof Detail.Access access
                        && access.ordering() == Detail.Ordering.VOLATILE));
  }
}
