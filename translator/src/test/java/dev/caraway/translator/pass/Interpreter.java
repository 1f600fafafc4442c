package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.ConstantFolder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs one thread of an integer graph, and notes what it stores and how it ends. */
final class Interpreter {
  /** Loops must store, so that an endless one is cut at the same place in equal programs. */
  private static final int MAX_STORES = 300;

  record Inputs(int thread, int block, int parameter) {}

  record Trace(List<Long> stores, String end) {}

  private final Inputs inputs;
  private final long[] values;
  private final Map<Variable, Long> variables = new HashMap<>();
  private final List<Long> stores = new ArrayList<>();

  private Interpreter(Graph graph, Inputs inputs) {
    this.inputs = inputs;
    values = new long[graph.valueCount()];
  }

  static Trace run(Graph graph, Inputs inputs) {
    Interpreter interpreter = new Interpreter(graph, inputs);
    return new Trace(interpreter.stores, interpreter.runFrom(graph.entry()));
  }

  private String runFrom(Block entry) {
    for (Block block = entry; ; block = leave(block)) {
      for (Value value : block.instructions()) {
        if (value.op() == Op.EXIT) {
          return "exit";
        } else if (value.op() == Op.FAIL_IF && operand(value, 0) != 0) {
          return "fault";
        }
        execute(value);
        if (stores.size() == MAX_STORES) {
          return "cut";
        }
      }
    }
  }

  private Block leave(Block block) {
    Value last = block.terminator();
    Block next = block.successor(last.op() == Op.BRANCH && operand(last, 0) == 0 ? 1 : 0);
    int edge = next.predecessors().indexOf(block);
    long[] incoming = next.phis().stream().mapToLong(phi -> operand(phi, edge)).toArray();
    for (int i = 0; i < incoming.length; i++) {
      values[next.phis().get(i).id()] = incoming[i];
    }
    return next;
  }

  private void execute(Value value) {
    switch (value.op()) {
      case STORE -> stores.add(operand(value, 1));
      case SET -> variables.put(value.detail(Variable.class), operand(value, 0));
      case JUMP, BRANCH, FAIL_IF -> {}
      default -> values[value.id()] = evaluate(value) & value.type().mask();
    }
  }

  private long evaluate(Value value) {
    return switch (value.op()) {
      case GET -> variables.getOrDefault(value.detail(Variable.class), 0L);
      case THREAD_INDEX, THREAD_RANK -> inputs.thread();
      case BLOCK_INDEX -> inputs.block();
      // Memory holds a hash of each address.
      case LOAD -> operand(value, 0) * 0x9e3779b1L;
      case SELECT -> operand(value, operand(value, 0) != 0 ? 1 : 2);
      default ->
          ConstantFolder.fold(
                  value.op(),
                  value.operand(0).type(),
                  operand(value, 0),
                  operand(value, value.operands().size() - 1))
              .orElseThrow();
    };
  }

  private long operand(Value user, int index) {
    Value value = user.operand(index);
    if (value.isArgument(Argument.Kind.PARAMETER)) {
      return Integer.toUnsignedLong(inputs.parameter());
    }
    return value.isConstant() ? value.immediate() : values[value.id()];
  }
}
