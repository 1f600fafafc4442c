package dev.caraway.translator.pipeline;

import dev.caraway.translator.region.BlockShape;

/**
 * The assumptions under which a kernel is translated.
 *
 * @param presumePointers whether parameters that are used as pointers hold pointers
 * @param spillShared whether dynamic shared memory is too large for local memory
 * @param queuesTerms whether atomic sums lie apart from what the kernel touches after them
 * @param smallBuffers whether offsets in the parameters' allocations fit 32 bits
 */
public record Variant(
    BlockShape shape,
    boolean presumePointers,
    boolean spillShared,
    boolean queuesTerms,
    boolean smallBuffers,
    LaunchPattern pattern) {
  public static Variant general(BlockShape shape) {
    return new Variant(shape, true, false, true, true, LaunchPattern.ANY);
  }

  public Variant with(BlockShape other) {
    return new Variant(other, presumePointers, spillShared, queuesTerms, smallBuffers, pattern);
  }

  public Variant withoutPresumedPointers() {
    return new Variant(shape, false, spillShared, queuesTerms, smallBuffers, pattern);
  }

  public Variant withSharedSpilled() {
    return new Variant(shape, presumePointers, true, queuesTerms, smallBuffers, pattern);
  }

  public Variant withoutQueuedTerms() {
    return new Variant(shape, presumePointers, spillShared, false, smallBuffers, pattern);
  }

  public Variant withLargeBuffers() {
    return new Variant(shape, presumePointers, spillShared, queuesTerms, false, pattern);
  }
}
