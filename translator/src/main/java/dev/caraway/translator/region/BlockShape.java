package dev.caraway.translator.region;

import dev.caraway.translator.Dim3;
import org.jspecify.annotations.Nullable;

/**
 * What a program may assume about its blocks.
 *
 * @param threadsPerItem 0 when one work-item runs the whole block
 * @param maxThreads the most threads that a block may have
 * @param rowsAreWarps whether a block's width is a multiple of 32
 * @param exact the block, where only one is allowed
 */
public record BlockShape(
    int threadsPerItem,
    int maxThreads,
    boolean rowsAreWarps,
    @Nullable Dim3 exact,
    ThreadOrder order) {
  public BlockShape(
      int threadsPerItem, int maxThreads, boolean rowsAreWarps, @Nullable Dim3 exact) {
    this(threadsPerItem, maxThreads, rowsAreWarps, exact, ThreadOrder.ONE_BY_ONE);
  }

  public BlockShape inOrder(ThreadOrder other) {
    return new BlockShape(threadsPerItem, maxThreads, rowsAreWarps, exact, other);
  }

  public BlockShape withRowsOfAnyWidth() {
    return new BlockShape(threadsPerItem, maxThreads, false, exact, order);
  }

  public boolean isSerial() {
    return threadsPerItem == 0;
  }

  /** The most threads, counting the lanes that a last, partial warp lacks. */
  int paddedThreads() {
    return (maxThreads + 31) & -32;
  }

  boolean inStrips() {
    return stripWidth() > 0;
  }

  /** How many threads of one row run together, which divides the row; 0 if the whole block does. */
  int stripWidth() {
    return exact == null ? 0 : Math.min(order.stripWidth, Integer.lowestOneBit(exact.x()));
  }

  /** How many threads a work-item has under way at once. */
  int slots() {
    return inStrips() ? stripWidth() : isSerial() ? paddedThreads() : threadsPerItem;
  }
}
