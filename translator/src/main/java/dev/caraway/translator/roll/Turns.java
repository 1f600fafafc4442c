package dev.caraway.translator.roll;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A stretch's instructions, sorted into turns. A pure one belongs to the latest turn that it
 * depends on, or to none.
 */
final class Turns {
  static final int NONE = -1;

  final Block block;
  final Stretch stretch;

  /** What each turn hands to the next, or the last to the code after it. All are equally long. */
  final List<List<Value>> handed;

  /** The block's instructions that can stand before the loop. */
  final List<Value> before = new ArrayList<>();

  final List<Value> after = new ArrayList<>();

  private final Map<Value, Integer> turns = new HashMap<>();

  private Turns(Block block, Stretch stretch) {
    this.block = block;
    this.stretch = stretch;
    handed = Stream.<List<Value>>generate(ArrayList::new).limit(stretch.turns()).toList();
  }

  /** Empty if the turns hand on different numbers of values, or one skips a turn. */
  static Optional<Turns> of(Block block, Stretch stretch, Uses uses) {
    Turns turns = new Turns(block, stretch);
    turns.sort();
    return turns.findHanded(uses) ? Optional.of(turns) : Optional.empty();
  }

  int of(Value value) {
    return turns.getOrDefault(value, NONE);
  }

  private void sort() {
    for (int i = 0; i < stretch.effects().size(); i++) {
      turns.put(stretch.effects().get(i), i / stretch.period());
    }
    Set<Value> late = new HashSet<>();
    boolean begun = false;
    for (Value value : block.instructions()) {
      Cancellation.check();
      if (turns.containsKey(value)) {
        begun = true;
      } else if (begun
          && (!value.op().isPure() || value.operands().stream().anyMatch(late::contains))) {
        late.add(value);
        after.add(value);
      } else {
        int turn = value.operands().stream().mapToInt(this::of).max().orElse(NONE);
        if (turn == NONE) {
          before.add(value);
        } else {
          turns.put(value, turn);
        }
      }
    }
  }

  private boolean findHanded(Uses uses) {
    int last = stretch.turns() - 1;
    for (Value value : block.instructions()) {
      int turn = of(value);
      if (turn != NONE && uses.of(value).stream().anyMatch(user -> of(user) != turn)) {
        if (turn < last
            && uses.of(value).stream().anyMatch(user -> of(user) != turn && of(user) != turn + 1)) {
          return false;
        }
        handed.get(turn).add(value);
      }
    }
    return handed.stream().allMatch(values -> values.size() == handed.get(0).size());
  }
}
