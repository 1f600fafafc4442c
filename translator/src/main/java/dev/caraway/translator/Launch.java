package dev.caraway.translator;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntToLongFunction;

/**
 * One launch of a kernel, within CUDA's limits.
 *
 * @param sharedBytes dynamic shared memory
 * @param parameters the arguments at the kernel's parameter offsets, little-endian from index 0
 * @param allocationSizes the size of each allocation by its number, or 0 where there is none or it
 *     is not known
 */
public record Launch(
    Dim3 grid,
    Dim3 block,
    int sharedBytes,
    ByteBuffer parameters,
    IntToLongFunction allocationSizes) {
  public Launch(Dim3 grid, Dim3 block, int sharedBytes, ByteBuffer parameters) {
    this(grid, block, sharedBytes, parameters, allocation -> 0);
  }

  public Launch {
    parameters = parameters.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  public int threads() {
    return (int) block.volume();
  }
}
