package dev.caraway.translator.pass;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Loads before a loop what each of its turns would load again. A CPU's vector then gathers a
 * thread's own words once. It takes only loops of one block that write nothing and check nothing.
 */
public final class HoistLoads {
  private HoistLoads() {}

  public static void run(Graph graph) {
    for (Block block : graph.blocks()) {
      if (block.predecessors().size() == 2
          && block.predecessors().contains(block)
          && block.instructions().stream().allMatch(HoistLoads::onlyReads)) {
        hoistFrom(graph, block);
      }
    }
  }

  private static boolean onlyReads(Value value) {
    return value.op().isPure()
        || value.op().endsBlock()
        || (value.op() == Op.LOAD && value.access().ordering() != Detail.Ordering.VOLATILE);
  }

  private static void hoistFrom(Graph graph, Block loop) {
    Set<Value> fixed = new LinkedHashSet<>();
    for (Value value : loop.instructions()) {
      if (!value.op().endsBlock()
          && value.operands().stream()
              .allMatch(
                  one -> one.isFloating() || !one.block().equals(loop) || fixed.contains(one))) {
        fixed.add(value);
      }
    }
    if (fixed.stream().anyMatch(value -> value.op() == Op.LOAD)) {
      Block from = loop.predecessors().get(1 - loop.predecessors().indexOf(loop));
      Block before = graph.splitEdge(from, loop);
      Value jump = before.instructions().remove(0);
      loop.instructions().removeAll(fixed);
      fixed.forEach(before::add);
      before.add(jump);
    }
  }
}
