package dev.caraway.translator.region;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.Collection;
import java.util.List;

/**
 * The variables that a work-item's threads share, during one loop over those threads. All threads
 * that go on leave the same values in them. No turn reads what another wrote, since that would keep
 * a driver from vectorising the loop.
 */
final class SharedWrites {
  /**
   * @param changed the bits in which some turn's value differed from the one before the loop
   */
  private record Shared(Variable variable, Value before, Variable changed) {}

  private final Builder builder;
  private final List<Shared> all;

  /** Builds what comes before the loop. */
  SharedWrites(Builder builder, Collection<Variable> variables) {
    this.builder = builder;
    all =
        variables.stream()
            .map(
                variable -> {
                  Value before = builder.get(variable);
                  Value none = builder.constant(wordOf(before).type(), 0);
                  return new Shared(variable, before, builder.variable(none));
                })
            .toList();
  }

  /** For the start of a turn, and for a thread that exits: it may have stopped half way. */
  void restore() {
    all.forEach(shared -> builder.set(shared.variable, shared.before));
  }

  /** For the end of a turn, unless the last turn is sure to have the values. */
  void gather() {
    for (Shared shared : all) {
      Value changed =
          builder.op(Op.XOR, wordOf(builder.get(shared.variable)), wordOf(shared.before));
      builder.set(shared.changed, builder.op(Op.OR, builder.get(shared.changed), changed));
    }
  }

  /** After a loop whose turns were gathered. */
  void settle() {
    for (Shared shared : all) {
      Type type = shared.variable.type();
      Value word = builder.op(Op.XOR, wordOf(shared.before), builder.get(shared.changed));
      builder.set(
          shared.variable,
          type.isFloat() ? builder.bitcast(word, type) : builder.resize(word, type, false));
    }
  }

  private Value wordOf(Value value) {
    return value.type() == Type.BOOL ? builder.resize(value, Type.I32, false) : builder.bits(value);
  }
}
