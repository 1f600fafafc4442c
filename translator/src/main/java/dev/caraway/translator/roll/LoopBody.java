package dev.caraway.translator.roll;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the one body that does what each of some turns does. A <em>column</em> has a value for
 * each turn, and the body needs a value that is each of them in its turn. Where there is none, the
 * graph stays as it was.
 */
final class LoopBody {
  /** Keeps the recursion within any thread's stack. */
  private static final int MAX_DEPTH = 150;

  private final Graph graph;
  private final Turns turns;
  private final int count;
  private final Block body;
  private final Builder builder;
  private final Value counter;
  private final Map<List<Value>, Optional<Value>> built = new HashMap<>();
  private final Map<Value, LinearForm> forms = new HashMap<>();

  /** For each phi, which of the handed values it takes over. */
  private final Map<Value, Integer> carried = new LinkedHashMap<>();

  private int depth;

  private LoopBody(Graph graph, Turns turns) {
    this.graph = graph;
    this.turns = turns;
    count = turns.stretch.turns();
    body = graph.newBlock();
    builder = new Builder(graph);
    builder.moveTo(body);
    counter = graph.newPhi(body, Type.I32);
  }

  /** Returns the blocks before, of and after the loop, if there now is one. */
  static Optional<List<Block>> replace(Graph graph, Turns turns) {
    LoopBody loop = new LoopBody(graph, turns);
    List<Value> handed = loop.build();
    return handed == null ? Optional.empty() : Optional.of(loop.install(handed));
  }

  /** Returns what the body hands on. */
  private @Nullable List<Value> build() {
    for (int index : IntStream.range(0, turns.stretch.period()).toArray()) {
      List<Value> effects = column(turn -> turns.stretch.effect(turn, index));
      Value copy = copyOf(effects);
      if (copy == null) {
        return null;
      }
      built.put(effects, Optional.of(copy));
    }
    List<Value> handed = new ArrayList<>();
    for (int index : IntStream.range(0, turns.handed.get(0).size()).toArray()) {
      Value value = valueOf(column(turn -> turns.handed.get(turn).get(index)));
      if (value == null) {
        return null;
      }
      handed.add(value);
    }
    return handed;
  }

  private List<Block> install(List<Value> handed) {
    Block before = turns.block;
    Block after = graph.newBlock();
    before.moveSuccessorsTo(after);
    turns.after.forEach(after::add);
    Value next = builder.op(Op.ADD, counter, 1);
    Value repeats = builder.op(Op.LT_U, next, count);
    before.instructions().clear();
    before.instructions().addAll(turns.before);
    builder.moveTo(before);
    builder.jump(body);
    builder.moveTo(body);
    builder.branch(repeats, body, after);
    counter.operands().addAll(List.of(builder.i32(0), next));
    carried.forEach((phi, index) -> phi.addOperand(handed.get(index)));
    for (int i = 0; i < handed.size(); i++) {
      turns.handed.get(count - 1).get(i).replaceWith(handed.get(i));
    }
    return List.of(before, body, after);
  }

  private List<Value> column(IntFunction<Value> ofTurn) {
    return IntStream.range(0, count).mapToObj(ofTurn).toList();
  }

  private @Nullable Value valueOf(List<Value> column) {
    Optional<Value> known = built.get(column);
    if (known == null) {
      known = Optional.ofNullable(++depth > MAX_DEPTH ? null : derive(column));
      depth--;
      built.put(column, known);
    }
    return known.orElse(null);
  }

  private @Nullable Value derive(List<Value> column) {
    Value first = column.get(0);
    if (column.stream().anyMatch(value -> value.type() != first.type())) {
      return null;
    } else if (column.stream().allMatch(first::equals)) {
      return turns.of(first) == Turns.NONE ? first : null;
    }
    int handed = turns.of(first) == Turns.NONE ? turns.handed.get(0).indexOf(column.get(1)) : -1;
    if (handed >= 0
        && IntStream.range(1, count)
            .allMatch(turn -> column.get(turn).equals(turns.handed.get(turn - 1).get(handed)))) {
      Value phi = graph.newPhi(body, first.type());
      phi.addOperand(first);
      carried.put(phi, handed);
      return phi;
    }
    boolean computed =
        column.stream().allMatch(value -> value.op().isPure() && !value.isFloating());
    Value copy = computed ? copyOf(column) : null;
    boolean isNumber = first.type() == Type.I32 || first.type() == Type.I64;
    return copy == null && isNumber ? sumOf(column) : copy;
  }

  /** For instructions of one shape. */
  private @Nullable Value copyOf(List<Value> column) {
    Value first = column.get(0);
    Shape shape = Shape.of(first);
    if (!column.stream().map(Shape::of).allMatch(shape::equals)) {
      return null;
    }
    List<Value> operands = new ArrayList<>();
    for (int index : IntStream.range(0, first.operandCount()).toArray()) {
      Value operand = valueOf(column(turn -> column.get(turn).operand(index)));
      if (operand == null) {
        return null;
      }
      operands.add(operand);
    }
    return builder.copy(first, operands);
  }

  /**
   * For sums whose factors and constant go in even steps, with at most one term of a turn's own.
   */
  private @Nullable Value sumOf(List<Value> column) {
    Type type = column.get(0).type();
    List<LinearForm> sums = column.stream().map(value -> LinearForm.of(value, forms)).toList();
    List<Value> common =
        sums.get(1).factors().keySet().stream()
            .filter(term -> turns.of(term) == Turns.NONE && sums.get(2).factorOf(term) != 0)
            .toList();
    List<List<Value>> own =
        sums.stream()
            .map(sum -> sum.factors().keySet().stream().filter(t -> !common.contains(t)).toList())
            .toList();
    Value total = stepping(sums, LinearForm::constant, type);
    if (total == null || own.stream().anyMatch(terms -> terms.size() != own.get(0).size())) {
      return null;
    }
    Map<Value, @Nullable Value> factors = new LinkedHashMap<>();
    common.forEach(term -> factors.put(term, stepping(sums, sum -> sum.factorOf(term), type)));
    if (!own.get(0).isEmpty()) {
      List<Value> terms = column(turn -> own.get(turn).get(0));
      long factor = sums.get(0).factorOf(terms.get(0));
      boolean suits =
          own.get(0).size() == 1
              && !terms.equals(column)
              && IntStream.range(0, count)
                  .allMatch(i -> sums.get(i).factorOf(terms.get(i)) == factor);
      Value term = suits ? valueOf(terms) : null;
      if (term == null) {
        return null;
      }
      total = builder.op(Op.ADD, builder.op(Op.MUL, term, factor), total);
    }
    if (factors.containsValue(null)) {
      return null;
    }
    for (Value term : common) {
      total =
          builder.op(Op.ADD, builder.op(Op.MUL, term, requireNonNull(factors.get(term))), total);
    }
    return total;
  }

  /** A number of each turn's sum, if it changes by the same step from each turn to the next. */
  private @Nullable Value stepping(
      List<LinearForm> sums, ToLongFunction<LinearForm> number, Type type) {
    long first = number.applyAsLong(sums.get(0));
    long step = number.applyAsLong(sums.get(1)) - first;
    for (int turn = 0; turn < count; turn++) {
      if (((first + turn * step) & type.mask()) != number.applyAsLong(sums.get(turn))) {
        return null;
      }
    }
    return builder.op(
        Op.ADD, builder.op(Op.MUL, builder.resize(counter, type, false), step), first);
  }
}
