package dev.caraway.translator;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * One launch of a kernel, within CUDA's limits.
 *
 * @param sharedBytes dynamic shared memory
 * @param parameters the arguments at the kernel's parameter offsets, little-endian from index 0
 */
public record Launch(Dim3 grid, Dim3 block, int sharedBytes, ByteBuffer parameters) {
  public Launch {
    parameters = parameters.asReadOnlyBuffer().order(ByteOrder.LITTLE_ENDIAN);
  }

  public int threads() {
    return (int) block.volume();
  }
}
