package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.List;

/** Spares barriers where a warp's shuffles go through memory. */
public final class ShortenExchanges {
  /** The most operations that all lanes do in place of a branch. */
  private static final int MAX_GUARDED = 2;

  private ShortenExchanges() {}

  /** Whether there are several exchanges in lockstep. Asking ends a block at each sync. */
  public static boolean mayApply(Graph graph, BlockShape shape) {
    return graph.instructions().stream().filter(value -> value.op() == Op.PEEK).count() > 1
        && LockstepPlan.of(graph, new SyncPoints(graph), shape).isPresent();
  }

  /**
   * Shortens ladders, and then merges what is left.
   *
   * @param maxWords the most that one exchange may share
   * @param simplify joins blocks and drops what is unused
   */
  public static void run(Graph graph, BlockShape shape, int maxWords, Runnable simplify) {
    simplify.run();
    graph.blocks().forEach(block -> flattenGuard(graph, block));
    simplify.run();
    if (shape.rowsAreWarps()) {
      ShortenLadders.run(graph, shape);
      simplify.run();
    }
    MergeExchanges.run(graph, maxWords);
  }

  /** CUB adds what a shuffle brings under a predicate, which would end the block at each step. */
  private static void flattenGuard(Graph graph, Block block) {
    if (block.successors().size() != 2
        || block.instructions().stream().noneMatch(value -> value.op() == Op.PEEK)) {
      return;
    }
    Block guarded = block.successor(0);
    Block after = block.successor(1);
    List<Value> work = guarded.instructions().subList(0, guarded.instructions().size() - 1);
    if (guarded.predecessors().size() != 1
        || !guarded.successors().equals(List.of(after))
        || work.size() > MAX_GUARDED
        || !work.stream().allMatch(ShortenExchanges::isCheap)) {
      return;
    }
    Value condition = block.terminator().operand(0);
    block.terminator().setOperand(0, graph.constant(Type.BOOL, 1));
    Value jump = guarded.instructions().remove(guarded.instructions().size() - 1);
    Builder builder = new Builder(graph);
    builder.moveTo(guarded);
    builder.setPosition(jump.position());
    int edge = after.edgeFrom(guarded);
    for (Value phi : after.phis()) {
      phi.setOperand(
          edge, builder.select(condition, phi.operand(edge), phi.operand(after.edgeFrom(block))));
    }
    guarded.add(jump);
  }

  private static boolean isCheap(Value value) {
    return value.op().isCommutative() || value.op() == Op.FADD || value.op() == Op.BITCAST;
  }
}
