package dev.caraway.translator.roll;

import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.analysis.RarePath;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes out loops of a few known turns for a CPU's vectors of threads. Their values then stay in
 * registers, and loads that a loop around them repeats can be made once.
 */
public final class UnrollShortLoops {
  private static final int MAX_INSTRUCTIONS = 256;
  private static final int MAX_LOOPS = 16;

  private UnrollShortLoops() {}

  /** Returns whether there was any. */
  public static boolean run(Graph graph) {
    Dominators dominators = Dominators.of(graph);
    List<Block> blocks = new ArrayList<>(dominators.order());
    RarePath.allIn(dominators, new Loops(dominators))
        .forEach(path -> blocks.removeAll(path.blocks()));
    List<CountedLoop> loops =
        blocks.stream()
            .flatMap(block -> CountedLoop.of(block, block).stream())
            .filter(loop -> loop.turns() * loop.header().instructions().size() <= MAX_INSTRUCTIONS)
            .filter(
                loop -> loop.header().instructions().stream().noneMatch(one -> one.op() == Op.SYNC))
            .limit(MAX_LOOPS)
            .toList();
    loops.forEach(loop -> unroll(graph, loop));
    return !loops.isEmpty();
  }

  /** The loop's own instructions stay as its last turn, since later code uses them. */
  private static void unroll(Graph graph, CountedLoop loop) {
    Block block = loop.header();
    List<Value> phis = List.copyOf(block.phis());
    List<Value> body = new ArrayList<>(block.instructions());
    body.remove(block.terminator());
    block.instructions().clear();
    Builder builder = new Builder(graph);
    builder.moveTo(block);
    List<Value> incoming = phis.stream().map(phi -> phi.operand(1 - loop.back())).toList();
    for (long turn = 1; turn < loop.turns(); turn++) {
      Map<Value, Value> copies = new HashMap<>();
      for (int i = 0; i < phis.size(); i++) {
        copies.put(phis.get(i), incoming.get(i));
      }
      for (Value value : body) {
        List<Value> operands =
            value.operands().stream().map(one -> copies.getOrDefault(one, one)).toList();
        copies.put(value, builder.copy(value, operands));
      }
      incoming =
          phis.stream()
              .map(phi -> phi.operand(loop.back()))
              .map(next -> copies.getOrDefault(next, next))
              .toList();
    }
    block.instructions().addAll(body);
    block.successors().remove(block);
    block.removePredecessor(block);
    builder.emit(Op.JUMP, Type.VOID);
    for (int i = 0; i < phis.size(); i++) {
      phis.get(i).replaceWith(incoming.get(i));
    }
    block.phis().clear();
  }
}
