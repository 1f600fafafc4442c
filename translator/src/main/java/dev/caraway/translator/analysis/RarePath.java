package dev.caraway.translator.analysis;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Code with a loop that runs only for a float of huge magnitude, as in nvcc's sine and cosine.
 *
 * @param start its first block, to which one branch leads
 */
public record RarePath(Block start, Set<Block> blocks) {
  private static final double HUGE = 1 << 16;

  /** The outermost ones, in the graph's order. */
  public static List<RarePath> allIn(Dominators dominators, Loops loops) {
    List<RarePath> found = new ArrayList<>();
    Set<Block> seen = new HashSet<>();
    for (Block fork : dominators.order()) {
      if (!seen.contains(fork)
          && fork.terminator().op() == Op.BRANCH
          && asksIfHuge(fork.terminator().operand(0))
          && fork.successor(0).predecessors().size() == 1) {
        Block start = fork.successor(0);
        List<Block> blocks =
            Graph.reversePostOrder(
                start,
                block ->
                    block.successors().stream()
                        .filter(to -> dominators.dominates(start, to))
                        .toList());
        seen.addAll(blocks);
        if (blocks.stream().anyMatch(loops::isHeader)) {
          found.add(new RarePath(start, new LinkedHashSet<>(blocks)));
        }
      }
    }
    return found;
  }

  private static boolean asksIfHuge(Value test) {
    if ((test.op() != Op.FLE && test.op() != Op.FLT)
        || !test.operand(0).isConstant()
        || test.operand(1).op() != Op.FABS) {
      return false;
    }
    long bits = test.operand(0).immediate();
    return test.operand(0).type() == Type.F32
        ? Float.intBitsToFloat((int) bits) >= HUGE
        : Double.longBitsToDouble(bits) >= HUGE;
  }

  public Block fork() {
    return start.predecessors().get(0);
  }

  /** The blocks outside it that it leads to. */
  public List<Block> exits() {
    return blocks.stream()
        .flatMap(block -> block.successors().stream())
        .filter(to -> !blocks.contains(to))
        .distinct()
        .toList();
  }
}
