package dev.caraway.translator.analysis;

import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.TermQueues;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Atomic sums of floats whose effect no thread of a kernel can count on seeing, so that it may be
 * put off until the kernel has ended. Their results are unused, and no access that may follow them
 * touches their memory. The kernel must not poll.
 *
 * @param targets the pointers that they count from
 * @param rivals the pointers of the accesses that may follow. A launch must not let one lead to a
 *     target's allocation
 * @param followEachOther whether one of the sums may follow another, or itself
 */
public record UnobservedSums(
    Set<Value> atomics,
    Type type,
    List<Anchor> targets,
    Set<Anchor> rivals,
    boolean followEachOther) {

  /** Those of the first type that has any, among the types that are wanted. */
  public static Optional<UnobservedSums> of(Graph graph, Predicate<Type> wanted) {
    List<Value> sums =
        graph.instructions().stream()
            .filter(value -> isFloatSum(value) && wanted.test(value.type()))
            .collect(Collectors.toList());
    if (sums.isEmpty()) {
      return Optional.empty();
    }
    Uses uses = new Uses(graph);
    Type type = sums.get(0).type();
    sums.removeIf(sum -> uses.count(sum) > 0 || sum.type() != type);
    Set<Value> candidates = new HashSet<>(sums);
    List<Value> later = following(graph, candidates);
    Set<Anchor> rivals = new HashSet<>();
    for (Value value : later) {
      if (value.detail() instanceof Detail.Access access
          && access.ordering() != Detail.Ordering.READ_ONLY
          && !candidates.contains(value)) {
        if (access.space() instanceof Space.Slabs) {
          return Optional.empty();
        } else if (access.space() instanceof Space.Anchored anchored) {
          rivals.add(anchored.anchor());
        }
      }
    }
    List<Anchor> targets =
        sums.stream()
            .map(UnobservedSums::anchorOf)
            .distinct()
            .filter(target -> rivals.stream().allMatch(rival -> canBeKeptApart(target, rival)))
            .limit(1 << TermQueues.TARGET_BITS)
            .toList();
    boolean followEachOther = !Collections.disjoint(candidates, later);
    candidates.removeIf(sum -> !targets.contains(anchorOf(sum)));
    return targets.isEmpty()
        ? Optional.empty()
        : Optional.of(new UnobservedSums(candidates, type, targets, rivals, followEachOther));
  }

  private static boolean isFloatSum(Value value) {
    return value.op() == Op.ATOMIC
        && value.type().isFloat()
        && value.access().atomic() == Detail.Atomic.ADD
        && value.access().space() instanceof Space.Anchored;
  }

  private static Anchor anchorOf(Value access) {
    return ((Space.Anchored) access.access().space()).anchor();
  }

  /** A parameter may point into the module's data or the heap, and a launch does not tell. */
  private static boolean canBeKeptApart(Anchor target, Anchor rival) {
    return switch (rival.kind()) {
      case PARAMETER -> target.kind() == Anchor.Kind.PARAMETER && !target.equals(rival);
      case MODULE_DATA, HEAP -> target.kind() != Anchor.Kind.PARAMETER && !target.equals(rival);
      case PARAMETER_BLOCK, PRINT_BUFFER, LAUNCH_QUEUE -> true;
    };
  }

  /** What may run after one of some instructions. Past a sync or a fence, other threads count. */
  private static List<Value> following(Graph graph, Set<Value> firsts) {
    List<Value> later = new ArrayList<>();
    List<Block> starts = new ArrayList<>();
    for (Block block : graph.blocks()) {
      List<Value> rest =
          block.instructions().stream().dropWhile(value -> !firsts.contains(value)).toList();
      if (!rest.isEmpty()) {
        later.addAll(rest.subList(1, rest.size()));
        starts.addAll(block.successors());
      }
    }
    Components.of(starts, Block::successors)
        .forEach(blocks -> blocks.forEach(block -> later.addAll(block.instructions())));
    boolean tellsOthers =
        later.stream()
            .anyMatch(
                value ->
                    value.op() == Op.SYNC
                        || value.op() == Op.FENCE
                        || value.op() == Op.VOLATILE_ASSEMBLY);
    return tellsOthers ? graph.instructions() : later;
  }
}
