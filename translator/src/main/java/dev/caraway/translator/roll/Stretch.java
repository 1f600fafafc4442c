package dev.caraway.translator.roll;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A block's <em>effects</em>, its instructions that are not pure, as far as the same kinds of them
 * come round again and again.
 *
 * @param period how many effects each turn has
 * @param saving the weight of all turns but one
 */
record Stretch(List<Value> effects, int period, long saving) {
  /** With two turns, any two numbers would look like steps of a counter. */
  private static final int LEAST_TURNS = 3;

  private static final long MAX_COMPARISONS = 50_000_000;

  int turns() {
    return effects.size() / period;
  }

  Value effect(int turn, int index) {
    return effects.get(turn * period + index);
  }

  /** Its two halves, if they are worth rolling up. */
  List<Stretch> halves() {
    int first = turns() / 2;
    long part = saving / (turns() - 1) * (first - 1);
    return first < LEAST_TURNS || part < RollUp.LEAST_SAVING
        ? List.of()
        : List.of(
            new Stretch(effects.subList(first * period, effects.size()), period, part),
            new Stretch(effects.subList(0, first * period), period, part));
  }

  /** The best first. The first and last turns often differ, so some of these leave them out. */
  static List<Stretch> likelyIn(Block block) {
    List<Value> effects = new ArrayList<>();
    long[] weightBefore = new long[block.instructions().size()];
    long weight = 0;
    for (Value value : block.instructions()) {
      if (!value.op().isPure()) {
        weightBefore[effects.size()] = weight;
        effects.add(value);
      }
      weight += RollUp.weightOf(value);
    }
    Map<Shape, Integer> numbers = new HashMap<>();
    int[] kinds =
        effects.stream()
            .mapToInt(value -> numbers.computeIfAbsent(Shape.of(value), unused -> numbers.size()))
            .toArray();
    boolean[] canStart = startsOfTurns(effects);
    List<Stretch> found = new ArrayList<>();
    long longest = Math.min(kinds.length / LEAST_TURNS, MAX_COMPARISONS / kinds.length);
    for (int period = 1; period <= longest; period++) {
      Cancellation.check();
      // The terminator is like no other effect, so it ends every match.
      for (int start = 0, at = period; at < kinds.length; at++) {
        if (kinds[at] != kinds[at - period]) {
          while (start < at - LEAST_TURNS * period && !canStart[start]) {
            start++;
          }
          for (int dropped = 0; dropped < 4 && at - start >= LEAST_TURNS * period; dropped++) {
            int from = start + dropped / 2 * period;
            int to = from + ((at - from) / period - dropped % 2) * period;
            if (to - from >= LEAST_TURNS * period && canStart[from] && canStart[to]) {
              long saving = weightBefore[to] - weightBefore[from + period];
              if (saving >= RollUp.LEAST_SAVING) {
                found.add(new Stretch(effects.subList(from, to), period, saving));
              }
            }
          }
          start = at - period + 1;
        }
      }
    }
    found.sort(Comparator.comparingLong(Stretch::saving).reversed());
    return found;
  }

  /** What reads the outcome of a sync must stay in one block with it. */
  private static boolean[] startsOfTurns(List<Value> effects) {
    boolean[] canStart = new boolean[effects.size()];
    boolean isRead = false;
    for (int i = effects.size() - 1; i >= 0; i--) {
      Op op = effects.get(i).op();
      isRead =
          op != Op.SYNC && (isRead || op == Op.PEEK || op == Op.MEMBERS || op == Op.BARRIER_SUM);
      canStart[i] = !isRead;
    }
    return canStart;
  }
}
