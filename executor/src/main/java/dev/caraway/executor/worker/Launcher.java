package dev.caraway.executor.worker;

import static java.util.Objects.requireNonNull;

import dev.caraway.executor.wire.Batch;
import dev.caraway.executor.wire.Command;
import dev.caraway.executor.wire.DeviceChoice;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_event;
import org.jocl.cl_mem;

/** Queues a launch as one or more waves of blocks. */
final class Launcher {
  private static final long SCRATCH_BYTES = 256L << 20;

  /** A CPU runs few blocks at once, and is faster on scratch that stays in its caches. */
  private static final long CPU_SCRATCH_BYTES = 16L << 20;

  /** Drivers count a range's work-items on each axis, and its groups, in 32 bits. */
  private static final long MAX_COUNT = Integer.MAX_VALUE;

  private final OpenDevice device;
  private final Slabs slabs;
  private final Constants constants;
  private final MemorySteps memory;
  private final StatusWords status;
  private final Timeline timeline;
  private final Supervisor supervisor;
  private final long[] first = new long[3];
  private final long[] global = new long[3];
  private final long[] local = new long[3];
  private cl_mem scratch;
  private long scratchBytes;

  Launcher(
      OpenDevice device,
      Slabs slabs,
      Constants constants,
      StatusWords status,
      Timeline timeline,
      Supervisor supervisor) {
    this.device = device;
    this.slabs = slabs;
    this.constants = constants;
    this.memory = new MemorySteps(device, slabs);
    this.status = status;
    this.timeline = timeline;
    this.supervisor = supervisor;
    this.scratch = slabs.placeholder();
  }

  /** Returns false if it stopped early, because of a fault, a cancellation or the time limit. */
  boolean launch(int step, LoadedKernel kernel, Command.Run run, Batch.Anchors anchors)
      throws NoRoom {
    Dim3 grid = run.grid();
    Dim3 wave = waveShape(grid, run.workGroup(), blocksPerWave(kernel, run));
    reserveScratch(wave.volume() * run.scratchBytesPerBlock());
    if (kernel.readsParameterBlock) {
      memory.fill(new Command.Fill(anchors.parameterBlock(), run.parameters(), 1));
    }
    ByteBuffer constantData =
        kernel.constantBytes == 0
            ? run.parameters()
            : constants.of(run.moduleData(), kernel.constantBytes);
    constants.launched(run.parameters());
    for (first[2] = 0; first[2] < grid.z(); first[2] += wave.z()) {
      for (first[1] = 0; first[1] < grid.y(); first[1] += wave.y()) {
        for (first[0] = 0; first[0] < grid.x(); first[0] += wave.x()) {
          boolean resume = false;
          do {
            if (supervisor.shouldStop()) {
              return false;
            }
            bind(step, kernel, run, anchors, constantData, resume);
            enqueue(step, kernel, run, wave);
            if (kernel.resumable && status.faulted()) {
              return false;
            }
            resume = kernel.resumable && status.takeSuspended();
          } while (resume);
        }
      }
    }
    return true;
  }

  /** The largest box of at most that many blocks that keeps them in CUDA's order. */
  static Dim3 waveShape(Dim3 grid, Dim3 workGroup, long blocks) {
    long x = Math.min(Math.min(grid.x(), blocks), MAX_COUNT / workGroup.x());
    long y = x < grid.x() ? 1 : Math.min(grid.y(), blocks / x);
    long z = x < grid.x() || y < grid.y() ? 1 : Math.min(grid.z(), blocks / (x * y));
    return new Dim3((int) x, (int) y, (int) z);
  }

  private long blocksPerWave(LoadedKernel kernel, Command.Run run) {
    long perBlock = run.scratchBytesPerBlock();
    if (perBlock == 0) {
      return MAX_COUNT;
    }
    DeviceChoice limits = device.limits;
    // Blocks that wait for each other must share a wave.
    long budget = limits.hostMemory() && !kernel.resumable ? CPU_SCRATCH_BYTES : SCRATCH_BYTES;
    long wanted = Math.max(budget, 4 * perBlock * limits.computeUnits());
    long most = Math.min(limits.maxBufferBytes(), limits.memoryBytes() / 8);
    return Math.max(1, Math.min(wanted, most) / perBlock);
  }

  private void reserveScratch(long bytes) throws NoRoom {
    if (bytes <= scratchBytes) {
      return;
    }
    if (bytes > device.limits.maxBufferBytes()) {
      throw new NoRoom(bytes);
    }
    // So that an earlier kernel's crash is not taken for a full device.
    device.finish();
    if (scratchBytes > 0) {
      CL.clReleaseMemObject(scratch);
      scratch = slabs.placeholder();
      scratchBytes = 0;
    }
    scratch = device.allocate(bytes);
    scratchBytes = bytes;
  }

  private void enqueue(int step, LoadedKernel kernel, Command.Run run, Dim3 wave) {
    for (int axis = 0; axis < 3; axis++) {
      local[axis] = run.workGroup().get(axis);
      global[axis] = local[axis] * Math.min(wave.get(axis), run.grid().get(axis) - first[axis]);
    }
    cl_event event = new cl_event();
    CL.clEnqueueNDRangeKernel(device.queue, kernel.handle, 3, null, global, local, 0, null, event);
    if (run.canFault() || kernel.resumable) {
      status.mayChange();
    }
    timeline.add(step, kernel, event);
  }

  private void bind(
      int step,
      LoadedKernel kernel,
      Command.Run run,
      Batch.Anchors anchors,
      ByteBuffer constantData,
      boolean resume) {
    for (int i = 0; i < kernel.arguments.length; i++) {
      Argument argument = kernel.arguments[i];
      int index = argument.index();
      switch (argument.kind()) {
        case PARAMETER -> kernel.setBytes(i, run.parameters(), index, argument.size());
        case CONSTANT -> kernel.setBytes(i, constantData, index, argument.size());
        case ANCHOR_SLAB, ANCHOR_OFFSET, ANCHOR_POINTER, ANCHOR_SIZE ->
            bindAnchor(kernel, i, pointer(requireNonNull(argument.anchor()), run, anchors));
        case SLAB -> kernel.setBuffer(i, slabs.slab(index));
        case TABLE -> kernel.setBuffer(i, slabs.table());
        case TABLE_LENGTH -> kernel.setScalar(i, Integer.BYTES, slabs.tableLength());
        case STATUS -> kernel.setBuffer(i, status.buffer);
        case SCRATCH -> kernel.setBuffer(i, scratch);
        case SCRATCH_STRIDE -> kernel.setScalar(i, Long.BYTES, run.scratchBytesPerBlock());
        case LOCAL_MEMORY -> kernel.setLocal(i, run.localBytes());
        case SHARED_BYTES -> kernel.setScalar(i, Integer.BYTES, run.sharedBytes());
        case GRID -> kernel.setScalar(i, Integer.BYTES, run.grid().get(index));
        case BLOCK -> kernel.setScalar(i, Integer.BYTES, run.block().get(index));
        case FIRST_BLOCK -> kernel.setScalar(i, Integer.BYTES, first[index]);
        case STEP -> kernel.setScalar(i, Integer.BYTES, step);
        case RESUME -> kernel.setScalar(i, Integer.BYTES, resume ? 1 : 0);
      }
    }
  }

  private void bindAnchor(LoadedKernel kernel, int i, long pointer) {
    Slabs.Allocation allocation = slabs.find(pointer);
    Argument.Kind kind = kernel.arguments[i].kind();
    if (kind == Argument.Kind.ANCHOR_SLAB) {
      kernel.setBuffer(i, allocation == null ? slabs.placeholder() : allocation.buffer());
    } else if (kind == Argument.Kind.ANCHOR_POINTER) {
      kernel.setScalar(i, Long.BYTES, pointer);
    } else if (allocation == null) {
      kernel.setScalar(i, Long.BYTES, 0);
    } else {
      boolean size = kind == Argument.Kind.ANCHOR_SIZE;
      kernel.setScalar(i, Long.BYTES, size ? allocation.bytes() : allocation.offsetOf(pointer));
    }
  }

  private static long pointer(Anchor anchor, Command.Run run, Batch.Anchors anchors) {
    return switch (anchor.kind()) {
      case PARAMETER -> run.parameters().getLong(anchor.offset());
      case MODULE_DATA -> run.moduleData();
      case PARAMETER_BLOCK -> anchors.parameterBlock();
      case HEAP -> anchors.heap();
      case PRINT_BUFFER -> anchors.printBuffer();
    };
  }
}
