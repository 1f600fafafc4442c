package dev.caraway.translator.analysis;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Bounds the phis of a loop's header that move by a step, from the tests that end the loop. */
final class Induction {
  private static final int MAX_CHAIN = 32;

  /**
   * @param exactRepeats how often the test on the back edge holds, if that is always the same, or
   *     -1
   */
  record Result(Map<Value, Range> bounds, long exactRepeats) {
    static final Result NONE = new Result(Map.of(), -1);
  }

  private final Block header;
  private final Dominators dominators;
  private final Alignments alignments;
  private final Function<Value, Range> ranges;
  private final int back;
  private final Map<Value, Range> bounds = new HashMap<>();

  /** The most times that the back edge is taken. */
  private long repeats = Long.MAX_VALUE;

  private long exactRepeats = -1;

  private Induction(
      Block header,
      Dominators dominators,
      Alignments alignments,
      Function<Value, Range> ranges,
      int back) {
    this.header = header;
    this.dominators = dominators;
    this.alignments = alignments;
    this.ranges = ranges;
    this.back = back;
  }

  /**
   * @param ranges what is known of the values from before the loop, as it is entered
   */
  static Result of(
      Block header, Dominators dominators, Alignments alignments, Function<Value, Range> ranges) {
    List<Block> from = header.predecessors();
    if (from.size() != 2
        || dominators.dominates(header, from.get(0)) == dominators.dominates(header, from.get(1))) {
      return Result.NONE;
    }
    return new Induction(
            header,
            dominators,
            alignments,
            ranges,
            dominators.dominates(header, from.get(0)) ? 0 : 1)
        .solve();
  }

  private Result solve() {
    Block next = header;
    for (Block block = header.predecessors().get(back); ; block = dominators.parent(block)) {
      if (block.successors().size() == 2
          && block.successors().contains(next)
          && (next.equals(header) || next.predecessors().size() == 1)) {
        for (Value phi : header.phis()) {
          boundBy(
              block.terminator().operand(0),
              block.successor(0).equals(next),
              phi,
              next.equals(header));
        }
      }
      if (block.equals(header)) {
        break;
      }
      next = block;
    }
    for (Value phi : header.phis()) {
      Range step = offsetFrom(phi, phi.operand(back));
      Range moved =
          step == null || repeats == Long.MAX_VALUE
              ? null
              : step.apply(Op.MUL, new Range(0, repeats));
      Range reached = moved == null ? null : start(phi).apply(Op.ADD, moved);
      if (reached != null && reached.within(Range.all(phi.type()))) {
        bounds.merge(phi, reached, Range::intersect);
      }
      // The index of a double or ring buffer.
      Value again = phi.operand(back);
      boolean wraps =
          again.op() == Op.AND || (again.op() == Op.XOR && again.operand(0).equals(phi));
      if (wraps
          && again.operand(1).isConstant()
          && ranges.apply(again.operand(1)).isNatural()
          && start(phi).isNatural()) {
        bounds.merge(
            phi,
            new Range(0, RangeArithmetic.filled(start(phi).high() | again.operand(1).immediate())),
            Range::intersect);
      }
    }
    return new Result(bounds, exactRepeats);
  }

  private Range start(Value phi) {
    return ranges.apply(phi.operand(1 - back));
  }

  private boolean isInvariant(Value value) {
    return value.isFloating() || !dominators.dominates(header, value.block());
  }

  /** What has been added to a phi to give a value, if only values from before the loop were. */
  private @Nullable Range offsetFrom(Value phi, Value value) {
    Range sum = Range.of(0);
    Value rest = value;
    for (int i = 0; i < MAX_CHAIN && sum != null && !rest.equals(phi); i++) {
      int side = rest.op() == Op.ADD && isInvariant(rest.operand(0)) ? 0 : 1;
      if ((rest.op() != Op.ADD && rest.op() != Op.SUB) || !isInvariant(rest.operand(side))) {
        return null;
      }
      sum = sum.apply(rest.op(), ranges.apply(rest.operand(side)));
      rest = rest.operand(1 - side);
    }
    return rest.equals(phi) && phi.type().bits() >= 32 && !phi.type().isFloat() ? sum : null;
  }

  /** Uses a test that had the given outcome whenever the loop repeats. */
  private void boundBy(Value test, boolean outcome, Value phi, boolean onBackEdge) {
    Range step = offsetFrom(phi, phi.operand(back));
    if (!test.op().isComparison() || test.operand(0).type() != phi.type() || step == null) {
      return;
    }
    int side = isInvariant(test.operand(0)) ? 1 : 0;
    Value tested = test.operand(side);
    Value end = test.operand(1 - side);
    Range offset = offsetFrom(phi, tested);
    Range first = offset == null ? null : start(phi).apply(Op.ADD, offset);
    if (offset == null
        || first == null
        || !isInvariant(end)
        || (step.low() <= 0 && step.high() >= 0)) {
      return;
    }
    boolean rising = step.low() > 0;
    Range limit = ranges.apply(end);
    // The tested value moves by the step too. This is the last that it can be and still repeat.
    Range last;
    if (test.op() == Op.EQ || test.op() == Op.NE) {
      long size = Math.abs(step.low());
      boolean hits =
          step.isSingle()
              && Long.bitCount(size) == 1
              && Math.min(alignments.of(tested), alignments.of(end))
                  >= Long.numberOfTrailingZeros(size);
      hits |=
          step.isSingle()
              && first.isSingle()
              && limit.isSingle()
              && (limit.low() - first.low()) % size == 0;
      boolean ahead = rising ? first.high() <= limit.low() : first.low() >= limit.high();
      last = hits && ahead && outcome == (test.op() == Op.NE) ? limit.apply(Op.SUB, step) : null;
    } else {
      boolean strict = outcome == (test.op() == Op.LT_S || test.op() == Op.LT_U);
      last =
          rising == (outcome == (side == 0))
              ? limit.apply(Op.SUB, Range.of(!strict ? 0 : rising ? 1 : -1))
              : null;
    }
    Range past = last == null ? null : last.apply(Op.ADD, step);
    boolean unsigned = test.op() == Op.LT_U || test.op() == Op.LE_U;
    Range valid = unsigned ? new Range(0, Range.all(phi.type()).high()) : Range.all(phi.type());
    if (last == null || past == null || !past.union(first).union(limit).within(valid)) {
      return;
    }
    Range span = rising ? last.apply(Op.SUB, first) : first.apply(Op.SUB, last);
    if (span != null && span.high() < Long.MAX_VALUE) {
      long size = rising ? step.low() : -step.high();
      long most = span.high() < 0 ? 0 : span.high() / size + 1;
      repeats = Math.min(repeats, most);
      if (onBackEdge && step.isSingle() && most == (span.low() < 0 ? 0 : span.low() / size + 1)) {
        exactRepeats = most;
      }
    }
    Range next = tested.equals(phi.operand(back)) ? last : past.apply(Op.SUB, offset);
    if (next != null && next.within(Range.all(phi.type()))) {
      bounds.merge(
          phi,
          start(phi)
              .union(
                  Range.of(
                      rising
                          ? Math.max(next.high(), start(phi).low())
                          : Math.min(next.low(), start(phi).high()))),
          Range::intersect);
    }
  }
}
