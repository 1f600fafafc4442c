package dev.caraway.translator.roll;

import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives a loop that nvcc unrolled its one turn back, so that a CPU's driver can vectorise it along
 * a thread's own row. Loops with floats are left alone: given a width, LLVM may reorder their sums.
 */
public final class UndoUnrolling {
  /** Several registers, so that no sum waits for the one before. */
  private static final int LANES = 32;

  private static final int LEAST_TURNS = 16;
  private static final int MAX_LOOPS = 16;

  private UndoUnrolling() {}

  /** The simplifier runs after each step that changes the graph. */
  public static void run(Graph graph, Runnable simplifier) {
    List<List<Block>> nests = new ArrayList<>();
    for (Block block :
        graph.blocks().stream().filter(UndoUnrolling::suits).limit(MAX_LOOPS).toList()) {
      rollUp(graph, block).ifPresent(nests::add);
    }
    if (nests.isEmpty()) {
      return;
    }
    simplifier.run();
    for (List<Block> nest : nests) {
      Block body = nest.get(1);
      Optional<CountedLoop> outer = CountedLoop.of(nest.get(0), nest.get(2));
      Optional<CountedLoop> inner = CountedLoop.of(body, body);
      if (outer.isPresent()
          && inner.isPresent()
          && FlattenNest.run(graph, outer.get(), inner.get())) {
        Value branch = body.instructions().remove(body.instructions().size() - 1);
        Detail.Lanes lanes = new Detail.Lanes(LANES, false);
        body.add(
            graph.newValue(
                Op.BRANCH, branch.type(), branch.operands(), 0, lanes, branch.position()));
      }
    }
    simplifier.run();
  }

  private static boolean suits(Block block) {
    return CountedLoop.of(block, block).filter(loop -> loop.turns() >= LEAST_TURNS).isPresent()
        && block.instructions().stream().noneMatch(value -> value.type().isFloat())
        && effectsOf(block).stream().allMatch(UndoUnrolling::isPlainAccess);
  }

  private static boolean isPlainAccess(Value value) {
    return (value.op() == Op.LOAD || value.op() == Op.STORE)
        && value.access().ordering() != Detail.Ordering.VOLATILE;
  }

  private static List<Value> effectsOf(Block block) {
    return block.instructions().stream()
        .filter(value -> !value.op().isPure() && !value.op().endsBlock())
        .toList();
  }

  /** Returns the outer header, the new inner loop and the outer latch. */
  private static Optional<List<Block>> rollUp(Graph graph, Block block) {
    List<Value> effects = effectsOf(block);
    Uses uses = new Uses(graph);
    return Stream.of(16, 8, 4)
        .filter(turns -> !effects.isEmpty() && effects.size() % turns == 0)
        .flatMap(
            turns ->
                Turns.of(block, new Stretch(effects, effects.size() / turns, 0), uses).stream())
        .map(turns -> LoopBody.replace(graph, turns))
        .filter(Optional::isPresent)
        .findFirst()
        .orElse(Optional.empty());
  }
}
