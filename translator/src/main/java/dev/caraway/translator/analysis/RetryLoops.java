package dev.caraway.translator.analysis;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The back edges on which a failed compare-and-swap tries again with what it found. One is taken
 * only because another thread has made progress, so it never waits.
 */
final class RetryLoops {
  private static final int MAX_NESTING = 4;

  private final Dominators dominators;
  private final Set<List<Block>> edges = new HashSet<>();

  RetryLoops(Dominators dominators) {
    this.dominators = dominators;
    for (Block header : dominators.order()) {
      for (Value expected : header.phis()) {
        for (int edge = 0; edge < expected.operandCount(); edge++) {
          Block latch = header.predecessors().get(edge);
          Value found = bits(expected.operand(edge));
          if (found.op() == Op.ATOMIC
              && found.access().atomic() == Detail.Atomic.CAS
              && bits(found.operand(1)).equals(expected)
              && dominators.dominates(header, latch)
              && hasFailed(found, latch, header)) {
            edges.add(List.of(latch, header));
          }
        }
      }
    }
  }

  boolean isRetry(Block from, Block to) {
    return edges.contains(List.of(from, to));
  }

  /** Whether an edge is reached only after the swap has failed. */
  private boolean hasFailed(Value swap, Block from, Block to) {
    Block next = to;
    for (Block block = from; ; next = block, block = dominators.parent(block)) {
      Value end = block.terminator();
      if (end.op() == Op.BRANCH
          && (block.equals(from) || next.predecessors().size() == 1)
          && meansFailure(end.operand(0), block.successor(0).equals(next), swap, MAX_NESTING)) {
        return true;
      } else if (block.equals(swap.block())) {
        return false;
      }
    }
  }

  private static boolean meansFailure(Value condition, boolean holds, Value swap, int depth) {
    if (condition.op() == (holds ? Op.NE : Op.EQ)) {
      return condition.operands().contains(swap) && condition.operands().contains(swap.operand(1));
    } else if (depth == 0 || condition.type() != Type.BOOL) {
      return false;
    } else if (condition.op() == Op.XOR && condition.operand(1).isConstant(1)) {
      return meansFailure(condition.operand(0), !holds, swap, depth - 1);
    }
    return condition.op() == (holds ? Op.AND : Op.OR)
        && condition.operands().stream()
            .anyMatch(part -> meansFailure(part, holds, swap, depth - 1));
  }

  private static Value bits(Value value) {
    return value.op() == Op.BITCAST ? value.operand(0) : value;
  }
}
