package dev.caraway.translator.roll;

import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes one loop of two, where the inner one sees the counters only as {@code outer * turns +
 * inner}. The outer counter then stays 0, and the inner one goes the whole way.
 */
final class FlattenNest {
  private record Use(Value user, int index) {
    Value value() {
      return user.operand(index);
    }
  }

  private final Graph graph;
  private final CountedLoop outer;
  private final CountedLoop inner;
  private final Map<Value, LinearForm> forms = new HashMap<>();

  private FlattenNest(Graph graph, CountedLoop outer, CountedLoop inner) {
    this.graph = graph;
    this.outer = outer;
    this.inner = inner;
  }

  /**
   * Returns whether it did.
   *
   * @param inner one block, which the outer header leads to and which leads to the outer latch
   */
  static boolean run(Graph graph, CountedLoop outer, CountedLoop inner) {
    return new FlattenNest(graph, outer, inner).flatten();
  }

  private boolean flatten() {
    long turns = outer.turns() * inner.turns();
    List<Use> within = usesOfCounters(List.of(outer.header(), inner.header()));
    if (turns > Integer.MAX_VALUE
        || !outerOnlyCounts()
        || !within.stream().allMatch(this::isFlat)) {
      return false;
    }
    List<Block> later = new ArrayList<>(graph.blocks());
    later.removeAll(List.of(outer.header(), inner.header()));
    giveLastValues(usesOfCounters(later));

    Block body = inner.header();
    Value branch = body.instructions().remove(body.instructions().size() - 1);
    Builder builder = new Builder(graph);
    builder.moveTo(body);
    Value more = builder.op(Op.LT_U, inner.counter().operand(inner.back()), turns);
    branch.setOperand(0, body.successor(0).equals(body) ? more : builder.not(more));
    body.add(branch);
    boolean leavesIf = !outer.latch().successor(0).equals(outer.header());
    outer.latch().terminator().setOperand(0, builder.bool(leavesIf));
    outer.counter().setOperand(outer.back(), outer.counter());
    return true;
  }

  /** Whether the outer loop has no effect of its own, and hands on only what the inner one does. */
  private boolean outerOnlyCounts() {
    Uses uses = new Uses(graph);
    List<Value> handed = new ArrayList<>(outer.header().phis());
    handed.remove(outer.counter());
    List<Value> carried = new ArrayList<>(inner.header().phis());
    carried.remove(inner.counter());
    return Stream.of(outer.header(), outer.latch())
            .flatMap(block -> block.instructions().stream())
            .allMatch(value -> value.op().isPure() || value.op().endsBlock())
        && uses.count(outer.test()) == 1
        && uses.count(inner.test()) == 1
        && handed.size() == carried.size()
        && handed.stream()
            .allMatch(
                phi ->
                    uses.count(phi) == 1
                        && carried.contains(uses.of(phi).get(0))
                        && uses.of(phi)
                            .get(0)
                            .operand(inner.back())
                            .equals(phi.operand(outer.back())));
  }

  /** Where sums that the nest makes of its counters are used, but for its own further sums. */
  private List<Use> usesOfCounters(List<Block> blocks) {
    List<Use> found = new ArrayList<>();
    for (Block block : blocks) {
      Stream.concat(block.phis().stream(), block.instructions().stream())
          .filter(user -> !isInNest(user) || !isCounting(user))
          .flatMap(user -> IntStream.range(0, user.operandCount()).mapToObj(i -> new Use(user, i)))
          .filter(use -> isInNest(use.value()) && hasCounter(use.value()))
          .forEach(found::add);
    }
    return found;
  }

  private boolean isInNest(Value value) {
    return !value.isFloating()
        && (value.block().equals(outer.header()) || value.block().equals(inner.header()));
  }

  private boolean isCounting(Value value) {
    return formOf(value).factorOf(value) == 0
        || Stream.of(outer, inner)
            .anyMatch(loop -> loop.counts(value) || value.equals(loop.test()));
  }

  private boolean hasCounter(Value value) {
    return formOf(value).factors().keySet().stream()
        .anyMatch(term -> outer.counts(term) || inner.counts(term));
  }

  private boolean isFlat(Use use) {
    long excess = stepOf(use.value(), outer) - inner.turns() * stepOf(use.value(), inner);
    return use.user.block().equals(inner.header()) && (excess & use.value().type().mask()) == 0;
  }

  /** How much a sum grows with each turn of a loop. */
  private long stepOf(Value sum, CountedLoop loop) {
    LinearForm form = formOf(sum);
    return form.factors().keySet().stream().filter(loop::counts).mapToLong(form::factorOf).sum();
  }

  /** Code after the nest sees the counters as they were in the last turn. */
  private void giveLastValues(List<Use> uses) {
    Block latch = outer.latch();
    List<Value> rest = new ArrayList<>(latch.instructions());
    latch.instructions().clear();
    Builder builder = new Builder(graph);
    builder.moveTo(latch);
    for (Use use : uses) {
      Value sum = use.value();
      LinearForm form = formOf(sum);
      long counted =
          stepOf(sum, outer) * (outer.turns() - 1) + stepOf(sum, inner) * (inner.turns() - 1);
      Value last = builder.constant(sum.type(), form.constant() + counted);
      for (Value term : form.factors().keySet()) {
        if (!outer.counts(term) && !inner.counts(term)) {
          last = builder.op(Op.ADD, builder.op(Op.MUL, term, form.factorOf(term)), last);
        }
      }
      use.user.setOperand(use.index, last);
    }
    latch.instructions().addAll(rest);
  }

  private LinearForm formOf(Value value) {
    return LinearForm.of(value, forms);
  }
}
