package dev.caraway.executor.core;

import dev.caraway.executor.DeviceInfo;
import dev.caraway.executor.DeviceKind;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.device.MemoryQuota;
import dev.caraway.translator.abi.TermQueues;

/**
 * The buffers that a worker keeps for launches: scratch, the state of grids at their barriers, term
 * queues and images. The host sizes them, so that quotas count them. Each only grows, until all are
 * dropped.
 */
final class WorkingMemory {
  private static final long SCRATCH_BYTES = 256L << 20;

  /** A CPU runs few blocks at once, and is quicker with what fits its caches. */
  private static final long CPU_SCRATCH_BYTES = 16L << 20;

  private static final long IMAGE_BYTES = 512L << 20;

  private final DeviceInfo device;
  private final long mostScratchBytes;
  private volatile long scratchBytes;
  private volatile long gridStateBytes;
  private volatile long termBytes;
  private volatile long imageBytes;
  private long largestAllocation;

  WorkingMemory(DeviceContext context) {
    device = context.info();
    long memory =
        Math.min(device.limits().memoryBytes(), context.settings().memoryBytesPerTenant());
    mostScratchBytes = Math.min(device.limits().maxBufferBytes(), memory / 8);
  }

  long bytes() {
    return scratchBytes + gridStateBytes + termBytes + imageBytes;
  }

  void drop() {
    scratchBytes = 0;
    gridStateBytes = 0;
    termBytes = 0;
    imageBytes = 0;
  }

  /**
   * Makes room for a launch, and returns the scratch that it may use. With less it runs in more
   * waves.
   */
  long provide(PlannedLaunch launch, MemoryQuota quota) {
    long blocks = launch.launch.grid().volume();
    long perGrid =
        AddressSpace.extent(
            blocks, launch.gridStateBytesPerBlock(), launch.gridStateBytesPerBlock());
    gridStateBytes = grown(gridStateBytes, perGrid, perGrid, launch, quota);
    long perBlock = launch.scratchBytesPerBlock();
    if (perBlock == 0) {
      return 0;
    }
    boolean wantsLittle = device.kind() == DeviceKind.CPU && !launch.executable.isResumable();
    long usual =
        Math.max(
            wantsLittle ? CPU_SCRATCH_BYTES : SCRATCH_BYTES,
            4 * perBlock * device.limits().computeUnits());
    long wanted =
        perBlock * Math.max(1, Math.min(blocks, Math.min(usual, mostScratchBytes) / perBlock));
    scratchBytes = grown(scratchBytes, perBlock, wanted, launch, quota);
    return Math.min(wanted, scratchBytes);
  }

  /** Makes room for a launch's term queues, and returns their depth. With less it is slower. */
  int provideTermQueues(PlannedLaunch launch, MemoryQuota quota) {
    TermQueues queues = launch.executable.program().termQueues();
    int wanted = queues.depthFor(launch.launch.grid(), launch.launch.block());
    if (wanted == 0) {
      return 0;
    }
    long least = queues.bytesAt(1);
    long most = Math.max(least, Math.min(queues.bytesAt(wanted), mostScratchBytes));
    termBytes = grown(termBytes, least, most, launch, quota);
    return queues.depthIn(Math.min(most, termBytes));
  }

  void noteAllocation(long bytes) {
    largestAllocation = Math.max(largestAllocation, bytes);
  }

  /**
   * Returns the room for copies of textures. Only the worker sees how large they are, and it does
   * without those that do not fit.
   */
  long provideImages(PlannedLaunch launch, MemoryQuota quota) {
    int images = launch.executable.images();
    if (images > 0) {
      long wanted =
          Math.min(2 * largestAllocation * images, Math.min(IMAGE_BYTES, mostScratchBytes));
      imageBytes = grown(imageBytes, 0, wanted, launch, quota);
    }
    return imageBytes;
  }

  private long grown(long held, long least, long wanted, PlannedLaunch launch, MemoryQuota quota) {
    if (wanted <= held) {
      return held;
    }
    boolean fits = least <= device.limits().maxBufferBytes();
    long total = held + (fits ? quota.take(Math.max(0, least - held), wanted - held) : 0);
    if (total < least) {
      throw new ExecutorException(
          ErrorCode.OUT_OF_MEMORY,
          "Kernel %s needs %d bytes of working memory, for which the device or your quota has no room."
              .formatted(launch.name(), least));
    }
    return total;
  }
}
