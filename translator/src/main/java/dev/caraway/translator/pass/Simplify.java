package dev.caraway.translator.pass;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.Position;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.ConstantFolder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Folds constants, applies identities, shares equal computations and drops what is unused. */
public final class Simplify {
  private static final int MAX_ROUNDS = 6;

  private record Expression(
      Op op, Type type, List<Value> operands, long immediate, @Nullable Detail detail) {}

  private final Graph graph;
  private final Dominators dominators;
  private final Identities identities;
  private final Map<Expression, Value> known = new HashMap<>();

  /** Loading again is cheaper than keeping a value while other threads take their turns. */
  private final boolean sharesLoads;

  private Block block;
  private Position position;

  /** Whether something changed that an earlier block could gain from. */
  private boolean worthRepeating;

  private Simplify(Graph graph) {
    this.graph = graph;
    dominators = new Dominators(graph.prune(), Block::predecessors);
    identities = new Identities(graph, this::make);
    sharesLoads = !graph.contains(value -> value.op() == Op.SYNC || value.op() == Op.BARRIER);
    block = graph.entry();
    position = graph.position();
  }

  public static void run(Graph graph) {
    for (int round = 0; round < MAX_ROUNDS; round++) {
      Simplify pass = new Simplify(graph);
      // In this order, only the latest equal expression can dominate a new one, so one is kept.
      pass.dominators.order().stream()
          .sorted(Comparator.comparingInt(pass.dominators::preorder))
          .forEach(pass::visit);
      for (Block block : graph.prune()) {
        pass.worthRepeating |= removeTrivialPhis(block);
        pass.worthRepeating |= mergeCounters(block);
      }
      RemoveDeadCode.run(graph);
      if (!pass.worthRepeating) {
        break;
      }
    }
    MergeBlocks.run(graph);
  }

  private static boolean removeTrivialPhis(Block block) {
    return block
        .phis()
        .removeIf(
            phi -> {
              Value only = phi;
              for (Value operand : phi.operands()) {
                if (!operand.equals(phi) && !operand.equals(only)) {
                  if (!only.equals(phi)) {
                    return false;
                  }
                  only = operand;
                }
              }
              if (!only.equals(phi)) {
                phi.replaceWith(only);
              }
              return phi.isReplaced();
            });
  }

  /** nvcc gives a loop a pointer into each array, and as offsets these are often the same. */
  private static boolean mergeCounters(Block block) {
    record Counter(int edge, Value start, Value step) {}

    if (block.predecessors().size() != 2) {
      return false;
    }
    Map<Counter, Value> counters = new HashMap<>();
    for (Value phi : block.phis()) {
      for (int edge = 0; edge < 2 && !phi.isReplaced(); edge++) {
        Value next = phi.operand(edge);
        if (next.op() == Op.ADD && next.operand(0).equals(phi)) {
          Value twin =
              counters.putIfAbsent(new Counter(edge, phi.operand(1 - edge), next.operand(1)), phi);
          if (twin != null) {
            phi.replaceWith(twin);
          }
        }
      }
    }
    return block.phis().removeIf(Value::isReplaced);
  }

  private void visit(Block next) {
    block = next;
    // Not at a loop's header: if the edge into the loop has just been folded away, a phi would be
    // replaced by a value that is computed from that phi.
    if (block.predecessors().stream()
        .allMatch(from -> dominators.rank(from) < dominators.rank(next))) {
      removeTrivialPhis(block);
    }
    List<Value> instructions = new ArrayList<>(block.instructions());
    block.instructions().clear();
    for (Value instruction : instructions) {
      Cancellation.check();
      position = instruction.position();
      if (instruction.op().isPure() || (sharesLoads && isReadOnlyLoad(instruction))) {
        Value simpler = instruction.op().isPure() ? place(instruction) : share(instruction);
        if (!simpler.equals(instruction)) {
          instruction.replaceWith(simpler);
        }
      } else if (instruction.op() == Op.BRANCH) {
        endWith(instruction);
      } else if (instruction.op() != Op.FAIL_IF || !instruction.operand(0).isConstant(0)) {
        block.add(instruction);
      }
    }
  }

  private void endWith(Value branch) {
    Value condition = branch.operand(0);
    if (condition.isConstant()) {
      block.successors().remove((int) condition.immediate()).removePredecessor(block);
      block.add(graph.newValue(Op.JUMP, Type.VOID, List.of(), 0, null, position));
      worthRepeating = true;
      return;
    }
    if (Identities.isNegation(condition)) {
      branch.setOperand(0, condition.operand(0));
      Collections.reverse(block.successors());
    }
    block.add(branch);
  }

  private Value make(Op op, Type type, Value... operands) {
    return place(graph.newValue(op, type, List.of(operands), 0, null, position));
  }

  private Value call(String name, Type type, List<Value> operands) {
    return place(graph.newValue(Op.CALL, type, operands, 0, new Detail.Callee(name), position));
  }

  /** The value that stands for a pure one: a simpler one, an earlier twin, or itself. */
  private Value place(Value value) {
    List<Value> operands = value.operands();
    if (value.op().isCommutative() && operands.get(0).isConstant()) {
      Collections.swap(operands, 0, 1);
    }
    if (!operands.isEmpty()
        && operands.get(0).isConstant()
        && operands.get(operands.size() - 1).isConstant()) {
      OptionalLong bits =
          ConstantFolder.fold(
              value.op(),
              operands.get(0).type(),
              operands.get(0).immediate(),
              operands.get(operands.size() - 1).immediate());
      if (bits.isPresent()) {
        return graph.constant(value.type(), bits.getAsLong());
      }
    }
    Value simpler =
        value.op() == Op.CALL && !operands.isEmpty()
            ? CallIdentities.simplify(value, (name, others) -> call(name, value.type(), others))
            : identities.simplify(value);
    return simpler != null ? simpler : share(value);
  }

  private static boolean isReadOnlyLoad(Value value) {
    return value.op() == Op.LOAD && value.access().ordering() == Detail.Ordering.READ_ONLY;
  }

  /** An earlier twin, or else the value itself, which is then added to the block. */
  private Value share(Value value) {
    Expression expression =
        new Expression(
            value.op(),
            value.type(),
            List.copyOf(value.operands()),
            value.immediate(),
            value.detail());
    Value twin = known.get(expression);
    if (twin != null && dominators.dominates(twin.block(), block)) {
      return twin;
    }
    known.put(expression, value);
    block.add(value);
    return value;
  }
}
