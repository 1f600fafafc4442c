package dev.caraway.translator.roll;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.Optional;

/**
 * A loop that a counter from zero ends after a fixed number of turns.
 *
 * @param back the index of the latch among the header's two predecessors
 */
record CountedLoop(Block header, Block latch, int back, Value counter, long turns) {
  static Optional<CountedLoop> of(Block header, Block latch) {
    int back = header.predecessors().indexOf(latch);
    if (back < 0 || header.predecessors().size() != 2 || latch.terminator().op() != Op.BRANCH) {
      return Optional.empty();
    }
    // It repeats while tested < bound, which may be spelled as leaving once bound <= tested.
    Value test = latch.terminator().operand(0);
    int side = latch.successor(0).equals(header) ? 0 : 1;
    if (test.op() != (side == 0 ? Op.LT_U : Op.LE_U) || !test.operand(1 - side).isConstant()) {
      return Optional.empty();
    }
    Value tested = test.operand(side);
    long bound = test.operand(1 - side).immediate();
    return header.phis().stream()
        .filter(phi -> phi.operand(1 - back).isConstant(0) && isOneMore(phi.operand(back), phi))
        .filter(phi -> tested.equals(phi) || tested.equals(phi.operand(back)))
        .map(phi -> new CountedLoop(header, latch, back, phi, bound + (tested.equals(phi) ? 1 : 0)))
        .filter(loop -> loop.turns > 0 && loop.turns <= Integer.MAX_VALUE)
        .findFirst();
  }

  private static boolean isOneMore(Value next, Value phi) {
    return next.op() == Op.ADD && next.operand(0).equals(phi) && next.operand(1).isConstant(1);
  }

  Value test() {
    return latch.terminator().operand(0);
  }

  /** Whether a value is the counter, in its own width or a wider one. */
  boolean counts(Value value) {
    return value.equals(counter)
        || (value.op() == Op.ZERO_EXTEND && value.operand(0).equals(counter));
  }
}
