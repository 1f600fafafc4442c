package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Small expressions over variables, as values that are in no block. Equal ones are one object, and
 * the cutting into words that a call does to its arguments cancels out.
 */
final class Terms {
  private static final int MAX_SIZE = 32;

  private record Key(
      Op op, Type type, List<Value> operands, long immediate, @Nullable Detail detail) {}

  private final Graph graph;
  private final Map<Key, Value> known = new HashMap<>();
  private final Map<Value, Integer> sizes = new HashMap<>();

  Terms(Graph graph) {
    this.graph = graph;
  }

  Value of(Variable variable) {
    return intern(new Key(Op.GET, variable.type(), List.of(), 0, variable));
  }

  /** An instruction's term, or null if it is impure, too large or has an operand without one. */
  @Nullable Value of(Value instruction, Map<Value, Value> terms) {
    if (!instruction.op().isPure()
        || !instruction.operands().stream().allMatch(x -> x.isFloating() || terms.containsKey(x))) {
      return null;
    }
    List<Value> operands =
        instruction.operands().stream().map(x -> terms.getOrDefault(x, x)).toList();
    Value plain = cancelled(instruction.op(), instruction.type(), operands);
    if (plain != null || sizeOf(operands) >= MAX_SIZE) {
      return plain;
    }
    return intern(
        new Key(
            instruction.op(),
            instruction.type(),
            operands,
            instruction.immediate(),
            instruction.detail()));
  }

  /** The I32 or I64 that one or two words make up, if it is already a term. */
  static @Nullable Value whole(List<Value> words) {
    return switch (words.size()) {
      case 1 -> words.get(0);
      case 2 -> cancelled(Op.JOIN, Type.I64, words);
      default -> null;
    };
  }

  /** Computes a term from what its variables now hold. */
  static Value build(Builder builder, Value term) {
    return term.isFloating()
        ? term
        : builder.emit(
            term.op(),
            term.type(),
            term.operands().stream().map(operand -> build(builder, operand)).toList(),
            term.immediate(),
            term.detail());
  }

  private static @Nullable Value cancelled(Op op, Type type, List<Value> operands) {
    if (operands.isEmpty()) {
      return null;
    }
    Value first = operands.get(0);
    if (op == Op.SHR_U && operands.get(1).isConstant(0)) {
      return first;
    } else if (op == Op.BITCAST && first.op() == op && first.operand(0).type() == type) {
      return first.operand(0);
    } else if (op == Op.TRUNCATE && type == Type.I32) {
      Value joined = isUpperHalf(first) ? first.operand(0) : first;
      return joined.op() == Op.JOIN ? joined.operand(isUpperHalf(first) ? 1 : 0) : null;
    } else if (op == Op.JOIN && operands.stream().allMatch(word -> word.op() == Op.TRUNCATE)) {
      Value upper = operands.get(1).operand(0);
      return isUpperHalf(upper) && upper.operand(0).equals(first.operand(0))
          ? first.operand(0)
          : null;
    }
    return null;
  }

  private static boolean isUpperHalf(Value term) {
    return term.op() == Op.SHR_U && term.operand(1).isConstant(32);
  }

  private int sizeOf(List<Value> terms) {
    return terms.stream().mapToInt(term -> sizes.getOrDefault(term, 0)).sum();
  }

  private Value intern(Key key) {
    Value term =
        known.computeIfAbsent(
            key,
            k -> graph.newValue(k.op, k.type, k.operands, k.immediate, k.detail, graph.position()));
    sizes.put(term, 1 + sizeOf(key.operands));
    return term;
  }
}
