package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Where threads that part at a branch meet again before their next sync. Threads that can reach no
 * more syncs are left out: nobody waits for them, except until they exit.
 */
final class Reconvergence {
  private final Set<Block> waiting = new HashSet<>();
  private final Block beyond;
  private final Dominators postDominators;

  Reconvergence(Graph graph, SyncPoints points, Predicate<Detail.Sync> counted) {
    Predicate<Block> waits =
        block -> {
          Value sync = points.endOf(block);
          return sync != null && counted.test(SyncPoints.kindOf(sync));
        };
    List<Block> ends = points.blocks().stream().filter(waits).toList();
    beyond = graph.newBlock();
    List<Block> order =
        Graph.reversePostOrder(
            beyond,
            block ->
                block.equals(beyond)
                    ? ends
                    : block.predecessors().stream().filter(waits.negate()).toList());
    waiting.addAll(order);
    postDominators =
        new Dominators(order, block -> waits.test(block) ? List.of(beyond) : block.successors());
  }

  /** Whether a sync lies ahead of a block. */
  boolean leadsToSync(Block block) {
    return waiting.contains(block);
  }

  /** Whether a sync lies ahead on both sides of a branch. */
  boolean splits(Block block) {
    return block.successors().size() == 2 && waiting.containsAll(block.successors());
  }

  /** The block where both sides meet, or null if they can reach different syncs first. */
  @Nullable Block meeting(Block branch) {
    Block join = postDominators.parent(branch);
    return join.equals(beyond) ? null : join;
  }
}
