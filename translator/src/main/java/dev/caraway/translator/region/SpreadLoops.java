package dev.caraway.translator.region;

import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Shapes a block's code for a CPU's vector units, where each lane is a thread. A driver vectorises
 * only innermost loops of scalar accesses, so a loop that all threads repeat together gets a
 * barrier, which is free there and puts the loop outside the loops over threads.
 */
public final class SpreadLoops {
  /** Each loop costs an analysis of the whole kernel. */
  private static final int MAX_LOOPS = 16;

  private SpreadLoops() {}

  public static void run(Graph graph, BlockShape shape) {
    Rewriter.rewrite(graph, SpreadLoops::splitVector);
    Optional<LockstepPlan> plan = LockstepPlan.of(graph, new SyncPoints(graph), shape);
    Loops loops = new Loops(Dominators.of(graph));
    List<Block> headers = graph.blocks().stream().filter(loops::isHeader).toList();
    if (plan.isEmpty() || headers.size() > MAX_LOOPS) {
      return;
    }
    int zoneMembers = plan.get().zoneMembers();
    List<Block> wanted = headers.stream().filter(header -> gains(graph, loops, header)).toList();
    for (Block header : wanted) {
      Value zero = graph.constant(Type.I32, 0);
      Value barrier =
          graph.newValue(
              Op.SYNC,
              Type.VOID,
              List.of(zero, zero),
              0,
              Detail.Sync.BARRIER,
              header.terminator().position());
      List<Value> body = new ArrayList<>(header.instructions());
      header.instructions().clear();
      header.add(barrier);
      header.instructions().addAll(body);
      if (LockstepPlan.of(graph, new SyncPoints(graph), shape)
          .filter(tried -> tried.zoneMembers() <= zoneMembers)
          .isEmpty()) {
        header.instructions().remove(0);
      }
    }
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

  private static @Nullable List<Value> splitVector(Builder builder, Value value) {
    // A lookup in the allocation table has no address that could be moved on.
    if (!(value.detail() instanceof Detail.Access access)
        || access.lanes() == 1
        || access.space() instanceof Space.Passed) {
      return null;
    }
    Detail.Access lane =
        new Detail.Access(access.space(), access.element(), 1, access.ordering(), null);
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < access.lanes(); i++) {
      Value address = builder.op(Op.ADD, value.operand(0), (long) i * access.element().bytes());
      if (value.op() == Op.LOAD) {
        results.addAll(builder.load(lane, address));
      } else {
        builder.store(lane, address, List.of(value.operand(i + 1)));
      }
    }
    return results;
  }
}
