package dev.caraway.translator.lower;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the arguments that a recursive function hands on unchanged, and computes from them whatever
 * depends on nothing else. Such values are never saved, so a pointer among them keeps its origin.
 */
final class InvariantArguments {
  private final Routine routine;
  private final Terms terms;
  private final Set<Variable> varying;

  /** What each other variable holds in every invocation, in terms of the first one's inputs. */
  private final Map<Variable, Value> held = new HashMap<>();

  private InvariantArguments(Builder builder, Routine routine) {
    this.routine = routine;
    terms = new Terms(builder.graph());
    varying = new HashSet<>(routine.common());
    routine.selfCalls().forEach(call -> varying.addAll(call.results()));
  }

  /** Returns the routine with those arguments among its common variables. */
  static Routine share(Builder builder, Routine routine) {
    InvariantArguments found = new InvariantArguments(builder, routine);
    List<Block> blocks = routine.blocks();
    int before;
    do {
      before = found.varying.size();
      found.visit(blocks);
    } while (found.varying.size() > before);
    Set<Variable> common = new HashSet<>(routine.common());
    routine.inputs().stream().filter(found.held::containsKey).forEach(common::add);
    blocks.forEach(block -> found.recompute(builder, block));
    return new Routine(
        routine.entry(),
        routine.exit(),
        routine.inputs(),
        routine.outputs(),
        routine.selfCalls(),
        common);
  }

  private void visit(List<Block> blocks) {
    held.clear();
    routine.inputs().forEach(input -> assign(input, terms.of(input)));
    Map<Value, Value> values = new HashMap<>();
    for (Block block : blocks) {
      Cancellation.check();
      for (Value value : block.instructions()) {
        Value term = null;
        if (value.op() == Op.SET) {
          Value operand = value.operand(0);
          assign(
              value.detail(Variable.class), operand.isFloating() ? operand : values.get(operand));
        } else if (value.detail() instanceof Variable variable) {
          // One that is read before it is set holds zero first, and then something else.
          term = held.get(variable);
          assign(variable, term);
        } else {
          term = terms.of(value, values);
        }
        if (term != null) {
          values.put(value, term);
        }
      }
    }
    for (CallSite call : routine.selfCalls()) {
      for (int i = 0; i < call.arguments().size(); i++) {
        assign(routine.inputs().get(i), held.get(call.arguments().get(i)));
      }
    }
  }

  private void assign(Variable variable, @Nullable Value term) {
    if (term == null
        || varying.contains(variable)
        || !held.getOrDefault(variable, term).equals(term)) {
      varying.add(variable);
      held.remove(variable);
    } else {
      held.put(variable, term);
    }
  }

  private void recompute(Builder builder, Block block) {
    List<Value> instructions = List.copyOf(block.instructions());
    block.instructions().clear();
    builder.moveTo(block);
    for (Value value : instructions) {
      Value term = value.op() == Op.GET ? held.get(value.detail(Variable.class)) : null;
      if (term == null) {
        block.add(value);
      } else {
        builder.setPosition(value.position());
        value.replaceWith(Terms.build(builder, term));
      }
    }
  }
}
