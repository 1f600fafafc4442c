package dev.caraway.translator.pass;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * Drives a loop that always repeats equally often by a counter from zero. Its other counters become
 * functions of that one, so a loop such as {@code for (i = tid; i < n; i += width)} turns uniform.
 */
final class CountLoop {
  private CountLoop() {}

  static void run(Graph graph, Dominators dominators, Block header, long repeats) {
    int back = dominators.dominates(header, header.predecessors().get(0)) ? 0 : 1;
    Block latch = header.predecessors().get(back);
    Value branch = latch.terminator();
    boolean repeatsIfTrue = latch.successor(0).equals(header);
    if (repeats == 0) {
      branch.setOperand(0, graph.constant(Type.BOOL, repeatsIfTrue ? 0 : 1));
      return;
    } else if (repeats > Integer.MAX_VALUE) {
      return;
    }
    List<Value> phis = List.copyOf(header.phis());
    Value counter = graph.newPhi(header, Type.I32);
    Builder builder = new Builder(graph);
    builder.setPosition(branch.position());

    latch.instructions().remove(branch);
    builder.moveTo(latch);
    counter.operands().addAll(List.of(builder.i32(0), builder.i32(0)));
    counter.setOperand(back, builder.op(Op.ADD, counter, 1));
    Value more = builder.op(Op.LT_U, counter, repeats);
    branch.setOperand(0, repeatsIfTrue ? more : builder.not(more));
    latch.add(branch);

    List<Value> body = new ArrayList<>(header.instructions());
    header.instructions().clear();
    builder.moveTo(header);
    for (Value phi : phis) {
      Value rest = phi.operand(back);
      long step = 0;
      for (; rest.op() == Op.ADD && rest.operand(1).isConstant(); rest = rest.operand(0)) {
        step += rest.operand(1).immediate();
      }
      if (rest.equals(phi) && step != 0 && phi.type().bits() >= 32) {
        Value travelled = builder.op(Op.MUL, builder.resize(counter, phi.type(), false), step);
        phi.replaceWith(builder.op(Op.ADD, phi.operand(1 - back), travelled));
        header.phis().remove(phi);
      }
    }
    header.instructions().addAll(body);
  }
}
