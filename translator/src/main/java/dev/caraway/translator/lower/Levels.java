package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Gives each of a recursion's first levels its own copy of the function. A copy has variables of
 * its own, so its calls save nothing, and a CPU learns each level's branches apart.
 */
final class Levels {
  /** The most operations that copies may add to a kernel, counted before it is simplified. */
  static final int BUDGET = 2400;

  /** Most calls in a tree of them are its leaves, which fewer levels would not reach. */
  private static final int LEAST = 4;

  /** Each level's loops lie inside those of the one before, and compilers limit that nesting. */
  private static final int MAX_LOOPS = 16;

  /** Threads that meet at one of these must be in the same copy. */
  private static final Set<Op> COLLECTIVE =
      Set.of(Op.SYNC, Op.WARP, Op.MATRIX_PRODUCT, Op.VOLATILE_ASSEMBLY);

  private Levels() {}

  /** The copies that a share of the budget pays for, which may be none. */
  static List<Routine> of(Builder builder, Routine routine, int budget) {
    List<Block> blocks = routine.blocks();
    List<Value> code =
        blocks.stream()
            .flatMap(block -> block.instructions().stream())
            .filter(value -> !(value.detail() instanceof Variable))
            .toList();
    if (code.size() > budget / LEAST
        || routine.selfCalls().isEmpty()
        || !blocks.contains(routine.exit())
        || code.stream().anyMatch(value -> COLLECTIVE.contains(value.op()))) {
      return List.of();
    }
    // Calls from several sites into one copy make a loop too.
    long loops = loopsIn(blocks) + (routine.selfCalls().size() > 1 ? 1 : 0);
    long count = Math.min(budget / code.size(), MAX_LOOPS / Math.max(1, loops));
    return Stream.generate(() -> routine.copy(builder)).limit(count < LEAST ? 0 : count).toList();
  }

  private static long loopsIn(List<Block> inOrder) {
    Set<Block> seen = new HashSet<>();
    Set<Block> headers = new HashSet<>();
    for (Block block : inOrder) {
      seen.add(block);
      block.successors().stream().filter(seen::contains).forEach(headers::add);
    }
    return headers.size();
  }
}
