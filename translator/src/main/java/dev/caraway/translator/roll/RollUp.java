package dev.caraway.translator.roll;

import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * Replaces long stretches of a block that repeat themselves by loops. Accesses and syncs show where
 * code may repeat, and {@link Turns} and {@link LoopBody} prove that it does.
 */
public final class RollUp {
  /** Less than this is quick to build, and may have been unrolled for a good reason. */
  static final int LEAST_SAVING = 2000;

  // These bound the time, since each loop and each attempt reads much of the kernel.
  private static final int MAX_LOOPS = 64;
  private static final int MAX_ATTEMPTS = 48;

  private static final int WHOLE_ATTEMPTS = 8;

  private RollUp() {}

  /** Returns whether it made any loop. */
  public static boolean run(Graph graph) {
    Deque<Block> work = new ArrayDeque<>(graph.blocks());
    work.removeIf(block -> weightOf(block.instructions()) <= LEAST_SAVING);
    int loops = 0;
    for (Uses uses = null; !work.isEmpty() && loops < MAX_LOOPS; ) {
      Block block = work.pop();
      uses = uses == null ? new Uses(graph) : uses;
      Optional<List<Block>> parts = rollOnce(graph, block, uses);
      if (parts.isPresent()) {
        work.addAll(parts.get());
        uses = null;
        loops++;
      }
    }
    return loops > 0;
  }

  private static Optional<List<Block>> rollOnce(Graph graph, Block block, Uses uses) {
    List<Stretch> stretches = new ArrayList<>(Stretch.likelyIn(block));
    if (!stretches.isEmpty()) {
      // A compiler may change its spelling part of the way through. What is left is tried again.
      stretches.addAll(Math.min(WHOLE_ATTEMPTS, stretches.size()), stretches.get(0).halves());
    }
    return stretches.stream()
        .limit(MAX_ATTEMPTS)
        .flatMap(stretch -> Turns.of(block, stretch, uses).stream())
        .flatMap(turns -> LoopBody.replace(graph, turns).stream())
        .findFirst();
  }

  static long weightOf(List<Value> code) {
    return code.stream().mapToLong(RollUp::weightOf).sum();
  }

  /** About how many operations it becomes where lanes share words through memory. */
  static int weightOf(Value value) {
    return switch (value.op()) {
      case MATRIX_PRODUCT -> 200;
      case WARP, SYNC -> 30;
      case EXTRACT -> 0;
      default -> 1;
    };
  }
}
