package dev.caraway.translator.pipeline;

import dev.caraway.translator.Launch;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.pass.NarrowOffsets;
import dev.caraway.translator.region.ThreadOrder;
import java.util.Set;

/**
 * A program, and which of its variant's assumptions it really rests on.
 *
 * @param presumedPointers the offsets of the parameters that must hold pointers
 * @param dynamicSharedRoom the most dynamic shared memory that it can be launched with
 * @param rivalsOfSums the pointers that the kernel uses while terms may wait in its queues
 * @param smallBuffers the parameters that it reaches by offsets of 32 bits
 * @param rivalOrders other orders of its threads, which might be faster
 */
public record Translation(
    KernelProgram program,
    boolean reliesOnRows,
    Set<Integer> presumedPointers,
    int dynamicSharedRoom,
    Set<Anchor> rivalsOfSums,
    Set<Anchor> smallBuffers,
    Set<ThreadOrder> rivalOrders) {

  /** Whether each of the small buffers is null, or is known to be small. */
  public boolean reachesAllOf(Launch launch) {
    for (Anchor buffer : smallBuffers) {
      int number = allocationOf(buffer, launch);
      long bytes = launch.allocationSizes().applyAsLong(number);
      if (number != 0 && (bytes == 0 || bytes > NarrowOffsets.MAX_BYTES)) {
        return false;
      }
    }
    return true;
  }

  /** Whether no sum whose terms may be queued shares its allocation with a rival. */
  public boolean keepsSumsApart(Launch launch) {
    if (rivalsOfSums.isEmpty()) {
      return true;
    }
    for (Anchor target : program.termQueues().targets()) {
      for (Anchor rival : rivalsOfSums) {
        if (target.kind() == Anchor.Kind.PARAMETER
            && rival.kind() == Anchor.Kind.PARAMETER
            && allocationOf(target, launch) == allocationOf(rival, launch)) {
          return false;
        }
      }
    }
    return true;
  }

  private static int allocationOf(Anchor parameter, Launch launch) {
    return Pointers.allocation(launch.parameters().getLong(parameter.offset()));
  }
}
