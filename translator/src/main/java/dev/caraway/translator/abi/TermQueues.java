package dev.caraway.translator.abi;

import dev.caraway.translator.Dim3;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a kernel leaves the terms of atomic sums that other threads compete for. A second kernel,
 * the <em>adder</em>, runs after each wave, adds them one by one, and empties the queues.
 *
 * <p>The memory starts with a 32-bit count for each queue, which is zero between waves and may pass
 * the queues' depth. Then come each queue's entries: a 32-bit key, and the term. A key is the sum's
 * index from its target, above two bits that pick the target.
 *
 * @param targets the pointers that the sums lie behind
 * @param maxDepth the most entries of one queue that the adder can hold
 */
public record TermQueues(List<Anchor> targets, int termBytes, int maxDepth) {
  /** Of a kernel that adds all its terms itself. */
  public static final TermQueues NONE = new TermQueues(List.of(), 0, 0);

  public static final int COUNT = 1024;
  public static final int COUNT_BYTES = COUNT * Integer.BYTES;
  public static final int TARGET_BITS = 2;

  /** A small launch gets this many entries for each thread, if every one is to have room. */
  private static final int ENTRIES_PER_THREAD = 16;

  public static String adderOf(String entry) {
    return "adder_of_" + entry;
  }

  /**
   * What the adder takes. It runs as a work-group of any size for each queue.
   *
   * @param counted whether its work-items must count themselves as they end
   */
  public List<Argument> adderArguments(boolean counted) {
    List<Argument> arguments = new ArrayList<>();
    arguments.add(Argument.of(Argument.Kind.TERM_QUEUES));
    arguments.add(Argument.of(Argument.Kind.TERM_DEPTH));
    for (Anchor target : targets) {
      arguments.add(Argument.of(Argument.Kind.ANCHOR_SLAB, target));
      arguments.add(Argument.of(Argument.Kind.ANCHOR_OFFSET, target));
    }
    if (counted) {
      arguments.add(Argument.of(Argument.Kind.STATUS));
      arguments.add(Argument.of(Argument.Kind.COUNTER));
    }
    return arguments;
  }

  /** The depth that is worth its memory; 0 if there are no queues. */
  public int depthFor(Dim3 grid, Dim3 block) {
    double threads = (double) grid.volume() * block.volume();
    return (int) Math.min(maxDepth, Math.ceil(threads * ENTRIES_PER_THREAD / COUNT));
  }

  public long bytesAt(int depth) {
    return depth == 0 ? 0 : COUNT_BYTES + (long) depth * rowBytes();
  }

  public int depthIn(long bytes) {
    return (int) ((bytes - COUNT_BYTES) / rowBytes());
  }

  private int rowBytes() {
    return COUNT * (Integer.BYTES + termBytes);
  }
}
