package dev.caraway.translator.pass;

import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.analysis.Waiting;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Makes a loop yield on its back edges if it may be waiting for another thread: that is, if what it
 * reads atomically or as volatile decides how often it repeats.
 */
public final class YieldWhilePolling {
  private final Graph graph;
  private final Uses uses;
  private final Dominators order;
  private final Waiting waiting;
  private boolean pollsOtherBlocks;
  private boolean pollsAtBarriers;

  /**
   * How a kernel's loops may wait for other blocks.
   *
   * @param otherBlocks whether some loop polls memory that other blocks can write
   * @param atBarriers whether some loop that passes a barrier, and so need not yield, reads such
   *     memory. One thread may poll there, and tell the others through shared memory
   */
  public record Polling(boolean otherBlocks, boolean atBarriers) {}

  private YieldWhilePolling(Graph graph) {
    this.graph = graph;
    uses = new Uses(graph);
    order = Dominators.of(graph);
    waiting = new Waiting(graph, uses, order);
  }

  public static Polling run(Graph graph) {
    if (!graph.contains(YieldWhilePolling::observesOthers)) {
      return new Polling(false, false);
    }
    YieldWhilePolling pass = new YieldWhilePolling(graph);
    for (List<Block> component : Components.of(graph.blocks(), Block::successors)) {
      if (Components.isCycle(component, Block::successors)) {
        pass.visit(new LinkedHashSet<>(component));
      }
    }
    return new Polling(pass.pollsOtherBlocks, pass.pollsAtBarriers);
  }

  private static boolean observesOthers(Value value) {
    return (value.op() == Op.LOAD || value.op() == Op.ATOMIC)
        && value.access().ordering() == Detail.Ordering.VOLATILE
        && value.access().space() != Space.Cuda.LOCAL;
  }

  private void visit(Set<Block> loop) {
    List<Value> reads =
        loop.stream()
            .flatMap(block -> block.instructions().stream())
            .filter(YieldWhilePolling::observesOthers)
            .toList();
    List<Value> global =
        reads.stream().filter(read -> read.access().space() != Space.Cuda.SHARED).toList();
    pollsAtBarriers |=
        loop.stream().anyMatch(YieldWhilePolling::hasBarrier)
            && global.stream().anyMatch(read -> uses.count(read) > 0);
    if (!waiting.mayDependOn(reads, loop)) {
      return;
    }
    pollsOtherBlocks |= waiting.mayDependOn(global, loop);
    // A loop that passes a barrier already lets the block's other threads run.
    Function<Block, List<Block>> free =
        block ->
            hasBarrier(block)
                ? List.of()
                : block.successors().stream().filter(loop::contains).toList();
    for (List<Block> component : Components.of(loop, free)) {
      if (Components.isCycle(component, free)
          && component.stream()
              .anyMatch(
                  block ->
                      block.instructions().stream().anyMatch(YieldWhilePolling::observesOthers))) {
        yieldOnBackEdges(new LinkedHashSet<>(component));
      }
    }
  }

  private static boolean hasBarrier(Block block) {
    return block.instructions().stream()
        .anyMatch(value -> value.detail() instanceof Detail.Sync kind && kind.isBlockWide());
  }

  private void yieldOnBackEdges(Set<Block> loop) {
    Builder builder = new Builder(graph);
    for (Block block : loop) {
      for (Block header : List.copyOf(block.successors())) {
        if (loop.contains(header) && order.rank(header) <= order.rank(block)) {
          Block edge = graph.splitEdge(block, header);
          Value jump = edge.instructions().remove(0);
          builder.moveTo(edge);
          builder.setPosition(jump.position());
          builder.sync(Detail.Sync.YIELD);
          edge.add(jump);
        }
      }
    }
  }
}
