package dev.caraway.translator;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.region.BlockShape;
import java.util.Map;

/**
 * The assumptions under which a kernel is translated.
 *
 * @param presumePointers whether parameters that are used as pointers hold pointers
 * @param spillShared whether dynamic shared memory is too large for local memory
 * @param fixed parameters whose values are known
 * @param distinctBuffers whether no two pointer parameters lead to the same allocation
 */
record Variant(
    BlockShape shape,
    boolean presumePointers,
    boolean spillShared,
    Map<Argument, Long> fixed,
    boolean distinctBuffers) {
  static Variant general(BlockShape shape) {
    return new Variant(shape, true, false, Map.of(), false);
  }

  Variant with(BlockShape other) {
    return new Variant(other, presumePointers, spillShared, fixed, distinctBuffers);
  }

  Variant withoutPresumedPointers() {
    return new Variant(shape, false, spillShared, fixed, distinctBuffers);
  }

  Variant withSharedSpilled() {
    return new Variant(shape, presumePointers, true, fixed, distinctBuffers);
  }
}
