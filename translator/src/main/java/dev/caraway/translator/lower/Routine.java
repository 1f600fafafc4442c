package dev.caraway.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * A function that has been lowered, with all that is inlined in it.
 *
 * @param exit has no successor yet
 * @param selfCalls its calls of itself
 * @param common the variables that all its invocations share, and that no call saves
 */
record Routine(
    Block entry,
    Block exit,
    List<Variable> inputs,
    List<Variable> outputs,
    List<CallSite> selfCalls,
    Set<Variable> common) {
  /** In reverse post-order. */
  List<Block> blocks() {
    return Graph.reversePostOrder(entry, Block::successors);
  }

  Routine withSelfCalls(List<CallSite> calls) {
    return new Routine(entry, exit, inputs, outputs, calls, common);
  }

  /** Passes the arguments of one of the routine's own calls. */
  void pass(Builder builder, List<Variable> arguments) {
    for (int i = 0; i < inputs.size(); i++) {
      if (!common.contains(inputs.get(i))) {
        builder.set(inputs.get(i), builder.get(arguments.get(i)));
      }
    }
  }

  /** Passes the arguments of a call from outside. */
  void passAll(Builder builder, List<Variable> arguments) {
    for (int i = 0; i < inputs.size(); i++) {
      builder.set(inputs.get(i), builder.get(arguments.get(i)));
    }
  }

  /** A copy with variables of its own. */
  Routine copy(Builder builder) {
    List<Block> chosen = blocks();
    Map<Block, Block> blocks = new HashMap<>();
    chosen.forEach(block -> blocks.put(block, builder.graph().newBlock()));
    Map<Variable, Variable> variables = new HashMap<>();
    UnaryOperator<Variable> own =
        old ->
            common.contains(old)
                ? old
                : variables.computeIfAbsent(old, unused -> new Variable(old.type()));
    Map<Value, Value> values = new HashMap<>();
    for (Block block : chosen) {
      builder.moveTo(requireNonNull(blocks.get(block)));
      for (Value old : block.instructions()) {
        builder.setPosition(old.position());
        values.put(
            old,
            builder.emit(
                old.op(),
                old.type(),
                old.operands().stream().map(each -> values.getOrDefault(each, each)).toList(),
                old.immediate(),
                old.detail() instanceof Variable variable ? own.apply(variable) : old.detail()));
      }
      block.successors().forEach(to -> builder.block().linkTo(requireNonNull(blocks.get(to))));
    }
    return new Routine(
        requireNonNull(blocks.get(entry)),
        requireNonNull(blocks.get(exit)),
        inputs.stream().map(own).toList(),
        outputs.stream().map(own).toList(),
        selfCalls.stream()
            .filter(call -> blocks.containsKey(call.block()))
            .map(
                call ->
                    new CallSite(
                        requireNonNull(blocks.get(call.block())),
                        requireNonNull(blocks.get(call.after())),
                        call.arguments().stream().map(own).toList(),
                        call.results().stream().map(own).toList(),
                        call.position()))
            .toList(),
        common);
  }
}
