package dev.caraway.translator.pass;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Drops the values that no side effect needs. */
final class RemoveDeadCode {
  private RemoveDeadCode() {}

  static void run(Graph graph) {
    List<Block> blocks = graph.prune();
    boolean[] needed = new boolean[graph.valueCount()];
    Deque<Value> work = new ArrayDeque<>();
    for (Block block : blocks) {
      for (Value value : block.instructions()) {
        if (value.op().hasSideEffect()) {
          needed[value.id()] = true;
          work.add(value);
        }
      }
    }
    while (!work.isEmpty()) {
      for (Value operand : work.pop().operands()) {
        if (!needed[operand.id()]) {
          needed[operand.id()] = true;
          work.push(operand);
        }
      }
    }
    for (Block block : blocks) {
      block.phis().removeIf(phi -> !needed[phi.id()]);
      block.instructions().removeIf(value -> !needed[value.id()]);
    }
  }
}
