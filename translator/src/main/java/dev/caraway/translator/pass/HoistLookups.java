package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Loads and looks up a pointer once for a CPU's loop over threads, where all of them use the same
 * one, as in {@code rows[y][x]}. Only then does the driver see that they touch neighbouring memory,
 * and vectorise the loop.
 */
public final class HoistLookups {
  private final ArgumentBudget budget;
  private final Builder builder;
  private final Set<Anchor> bounded = new HashSet<>();

  private HoistLookups(Graph graph, ArgumentBudget budget) {
    this.budget = budget;
    builder = new Builder(graph);
  }

  public static boolean mayApply(Graph graph) {
    return graph.contains(Value::isLookup);
  }

  public static void run(Graph graph, ArgumentBudget budget) {
    Dominators dominators = Dominators.of(graph);
    Loops loops = new Loops(dominators);
    Map<Block, List<Block>> threadLoops = new LinkedHashMap<>();
    for (Block block : dominators.order()) {
      if (block.terminator().detail() instanceof Detail.Lanes lanes && lanes.independent()) {
        block.successors().stream()
            .filter(next -> dominators.dominates(next, block) && next.predecessors().size() == 2)
            .forEach(header -> threadLoops.put(header, new ArrayList<>()));
      }
    }
    for (Block block : dominators.order()) {
      for (Block loop = loops.headerOf(block); loop != null; loop = loops.parentOf(loop)) {
        threadLoops.getOrDefault(loop, new ArrayList<>()).add(block);
      }
    }
    HoistLookups pass = new HoistLookups(graph, budget);
    threadLoops.forEach((header, body) -> pass.hoist(dominators.parent(header), header, body));
  }

  private void hoist(Block before, Block header, List<Block> body) {
    Set<Value> invariant = invariantsOf(header, body);
    Set<Value> wanted = new HashSet<>();
    List<Value> usersFirst = new ArrayList<>(invariant);
    Collections.reverse(usersFirst);
    for (Value value : usersFirst) {
      if (value.isLookup() || wanted.contains(value)) {
        wanted.add(value);
        wanted.addAll(value.operands());
      }
    }
    // A tuple stays with its parts.
    invariant.removeIf(
        value ->
            !wanted.contains(value)
                && !(value.op() == Op.EXTRACT && wanted.contains(value.operand(0))));

    body.forEach(block -> block.instructions().removeIf(invariant::contains));
    Value end = before.instructions().remove(before.instructions().size() - 1);
    builder.moveTo(before);
    for (Value value : invariant) {
      if (value.op() == Op.LOAD && value.access().space() instanceof Space.Anchored anchored) {
        builder.setPosition(value.position());
        value.setOperand(0, safeOffset(value, anchored.anchor()));
      }
      before.add(value);
    }
    before.add(end);
  }

  /**
   * What is the same for all threads, in order. None of them writes what another loads, so only a
   * thread's own stores can come between.
   */
  private Set<Value> invariantsOf(Block header, List<Block> body) {
    Set<Block> inside = new HashSet<>(body);
    Function<Block, List<Block>> onward =
        block ->
            block.successors().stream()
                .filter(next -> inside.contains(next) && !next.equals(header))
                .toList();
    List<Block> pastWrites =
        body.stream()
            .filter(block -> block.instructions().stream().anyMatch(HoistLookups::writesGlobal))
            .flatMap(block -> onward.apply(block).stream())
            .toList();
    Set<Block> mayFollowWrite = new HashSet<>();
    Components.of(pastWrites, onward).forEach(mayFollowWrite::addAll);
    Set<Value> found = new LinkedHashSet<>();
    for (Block block : body) {
      boolean written = mayFollowWrite.contains(block);
      for (Value value : block.instructions()) {
        written |= writesGlobal(value);
        boolean operandsAreKnown =
            value.operands().stream()
                .allMatch(
                    one ->
                        one.isFloating() || !inside.contains(one.block()) || found.contains(one));
        if (operandsAreKnown && canMove(value, written)) {
          found.add(value);
        }
      }
    }
    return found;
  }

  private static boolean writesGlobal(Value value) {
    return value.op().hasSideEffect()
        && value.detail() instanceof Detail.Access access
        && (access.space() instanceof Space.Anchored || access.space() instanceof Space.Slabs);
  }

  private boolean canMove(Value value, boolean afterWrite) {
    if (value.op() != Op.LOAD || value.isLookup()) {
      return value.op().isPure() || value.isLookup();
    }
    Detail.Ordering ordering = value.access().ordering();
    return (ordering == Detail.Ordering.READ_ONLY
            || (ordering == Detail.Ordering.PLAIN && !afterWrite))
        && value.access().space() instanceof Space.Anchored anchored
        && (bounded.contains(anchored.anchor())
            || (budget.take(1) && bounded.add(anchored.anchor())));
  }

  /**
   * Perhaps no thread makes the load. If it is out of bounds, it reads the slab's start instead.
   */
  private Value safeOffset(Value load, Anchor anchor) {
    int bytes = load.access().bytes();
    Value offset = load.operand(0);
    Value inAllocation =
        builder.op(
            Op.ADD,
            offset,
            TableLookups.offsetInAllocation(
                builder, argument(Argument.Kind.ANCHOR_POINTER, anchor)));
    Value size = builder.op(Op.AND, argument(Argument.Kind.ANCHOR_SIZE, anchor), -bytes);
    Value isSound =
        builder.op(
            Op.AND,
            builder.op(Op.LT_U, inAllocation, size),
            builder.op(Op.EQ, builder.op(Op.AND, inAllocation, bytes - 1L), 0));
    Value slabStart =
        builder.op(Op.SUB, builder.i64(0), argument(Argument.Kind.ANCHOR_OFFSET, anchor));
    return builder.select(isSound, offset, slabStart);
  }

  private Value argument(Argument.Kind kind, Anchor anchor) {
    return builder.argument(Argument.of(kind, anchor));
  }
}
