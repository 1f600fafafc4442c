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
    int threadsPerItem, int maxThreads, boolean rowsAreWarps, @Nullable Dim3 exact) {
  public boolean isSerial() {
    return threadsPerItem == 0;
  }

  /** The most threads, counting the lanes that a last, partial warp lacks. */
  int paddedThreads() {
    return (maxThreads + 31) & -32;
  }
}
