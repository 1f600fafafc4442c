package dev.caraway.executor.worker;

import static java.util.Objects.requireNonNull;

import dev.caraway.executor.wire.Anchors;
import dev.caraway.executor.wire.Run;
import dev.caraway.stream.Command;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Status;
import dev.caraway.translator.abi.TermQueues;
import java.nio.ByteBuffer;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_event;

/** Queues a launch as one or more waves of blocks. */
final class Launcher {
  private static final Dim3 QUEUES = new Dim3(TermQueues.COUNT, 1, 1);
  private static final Wave ALL_QUEUES = new Wave(QUEUES, 0, QUEUES);

  private final OpenDevice device;
  private final Slabs slabs;
  private final Constants constants;
  private final Images images;
  private final MemorySteps memory;
  private final StatusWords status;
  private final Completion completion;
  private final Pacing pacing;
  private final Timeline timeline;
  private final Supervisor supervisor;
  private final long[] global = new long[3];
  private final long[] local = new long[3];
  private final WorkBuffer scratch;
  private final WorkBuffer gridState;
  private final TermBacklog terms;
  private boolean isPastGridSync;
  private long launches;

  Launcher(
      OpenDevice device,
      Slabs slabs,
      Constants constants,
      Images images,
      StatusWords status,
      Completion completion,
      Pacing pacing,
      Timeline timeline,
      Supervisor supervisor) {
    this.device = device;
    this.slabs = slabs;
    this.constants = constants;
    this.images = images;
    this.memory = new MemorySteps(device, slabs);
    this.status = status;
    this.completion = completion;
    this.pacing = pacing;
    this.timeline = timeline;
    this.supervisor = supervisor;
    scratch = new WorkBuffer(device, slabs.placeholder());
    gridState = new WorkBuffer(device, slabs.placeholder());
    terms = new TermBacklog(device, slabs.placeholder());
  }

  /** A launch while it is queued. */
  private record Launch(
      long sequence,
      LoadedKernel kernel,
      KernelObject object,
      Run run,
      Anchors anchors,
      ByteBuffer constantData,
      boolean split,
      boolean timed) {
    Launch of(LoadedKernel other) {
      KernelObject its = other.objectFor(run.parameters());
      return new Launch(sequence, other, its, run, anchors, constantData, split, timed);
    }
  }

  /** Returns false if it stopped early, because of a fault, a cancellation or the time limit. */
  boolean launch(long sequence, LoadedKernel kernel, Run run, Anchors anchors)
      throws NoRoom, Completion.Unfinished {
    Dim3 grid = run.grid();
    long most = blocksAtOnce(kernel, run);
    scratch.reserve(Math.min(most, grid.volume()) * run.scratchBytesPerBlock());
    long stateBytes = run.gridStateBytesPerBlock();
    // A product that overflows is past any device's memory too.
    gridState.reserve(
        stateBytes * Math.min(grid.volume(), Long.MAX_VALUE / Math.max(1, stateBytes)));
    terms.reserve(run);
    if (kernel.readsParameterBlock) {
      memory.fill(new Command.Fill(anchors.parameterBlock(), 1, run.parameters()));
    }
    ByteBuffer constantData =
        kernel.constantBytes == 0
            ? run.parameters()
            : constants.of(run.moduleData(), kernel.constantBytes);
    constants.launched(run.parameters());
    boolean split = pacing.splits(run, kernel.expectedNanos);
    Launch launch =
        new Launch(
            sequence,
            kernel,
            kernel.objectFor(run.parameters()),
            run,
            anchors,
            constantData,
            split,
            timeline.wantsTime(kernel));
    if (kernel.takesImages) {
      bindImages(launch);
    }
    noteWrites(launch);
    if (split) {
      // With no clock on the device, what is still queued would count as the first wave's time.
      timeline.awaitAll();
    }
    isPastGridSync = false;
    if (stateBytes > 0) {
      return runThroughGridSyncs(launch, most);
    } else if (kernel.resumable) {
      return runToTheEnd(launch, most);
    }
    boolean whole = runOnce(launch, 0, grid.volume(), most, false);
    if (split && whole) {
      pacing.took(run, timeline.lastNanos());
    }
    return whole;
  }

  /** Runs the grid up to its next barrier, again and again until no block stops at one. */
  private boolean runThroughGridSyncs(Launch launch, long most) throws Completion.Unfinished {
    long blocks = launch.run.grid().volume();
    do {
      boolean whole =
          launch.kernel.resumable
              ? runToTheEnd(launch, most)
              : runOnce(launch, 0, blocks, most, false);
      completion.check();
      if (!whole || status.faulted()) {
        // The flag would send the next launch round again.
        status.take(Status.AT_GRID_SYNC);
        return false;
      }
      isPastGridSync = true;
    } while (status.take(Status.AT_GRID_SYNC));
    return true;
  }

  /** Runs as many blocks as have scratch, again and again until none of them steps aside. */
  private boolean runToTheEnd(Launch launch, long most) throws Completion.Unfinished {
    long blocks = launch.run.grid().volume();
    for (long start = 0; start < blocks; start += most) {
      boolean resume = false;
      do {
        if (!runOnce(launch, start, Math.min(blocks, start + most), most, resume)) {
          return false;
        }
        // A block that was killed may be one that the others wait for.
        completion.check();
        if (status.faulted()) {
          return false;
        }
        resume = status.take(Status.SUSPENDED);
      } while (resume);
    }
    return true;
  }

  /** Gives each block from {@code start} to before {@code end} one turn. */
  private boolean runOnce(Launch launch, long start, long end, long most, boolean resume)
      throws Completion.Unfinished {
    Run run = launch.run;
    long allowed = launch.split ? pacing.firstWave() : most;
    for (long next = start; next < end; ) {
      if (supervisor.shouldStop()) {
        return false;
      }
      long blocks = Math.min(Math.min(allowed, most), end - next);
      long withRoom = terms.mostBlocks(launch.kernel, run);
      Wave wave = Wave.of(run.grid(), run.workGroup(), next, Math.min(blocks, withRoom));
      bind(launch, wave, run.workGroup(), next - start, resume);
      enqueue(launch, wave, run.workGroup());
      if (withRoom < blocks) {
        terms.measure(launch.kernel, run, wave.blocks());
      }
      if (launch.kernel.adder != null) {
        addTerms(launch.of(launch.kernel.adder));
      }
      next += wave.blocks();
      if (launch.split) {
        completion.check();
        timeline.awaitAll();
        allowed = pacing.nextWave(allowed, wave.blocks(), launch.kernel.expectedNanos);
      }
    }
    return true;
  }

  private void addTerms(Launch adder) throws Completion.Unfinished {
    Dim3 workGroup = terms.workGroupOf(adder.kernel);
    bind(adder, ALL_QUEUES, workGroup, 0, false);
    enqueue(adder, ALL_QUEUES, workGroup);
  }

  private static long blocksAtOnce(LoadedKernel kernel, Run run) {
    long countable = Wave.MAX_COUNT / (kernel.counted ? run.workGroup().volume() : 1);
    long perBlock = run.scratchBytesPerBlock();
    if (perBlock == 0) {
      return countable;
    }

    // Blocks that wait for each other must all have scratch.

    return Math.min(countable, run.scratchBytes() / perBlock);
  }

  void dropWorkingMemory() {
    scratch.drop();
    gridState.drop();
    terms.drop();
    images.drop();
  }

  private void enqueue(Launch launch, Wave wave, Dim3 workGroup) {
    LoadedKernel kernel = launch.kernel;
    for (int axis = 0; axis < 3; axis++) {
      local[axis] = workGroup.get(axis);
      global[axis] = local[axis] * wave.size().get(axis);
    }
    cl_event event = launch.timed ? new cl_event() : null;
    CL.clEnqueueNDRangeKernel(
        device.queue, launch.object.handle, 3, null, global, local, 0, null, event);
    if (launch.run.canFault() || kernel.resumable || launch.run.gridStateBytesPerBlock() > 0) {
      status.mayChange();
    }
    timeline.add(launch.sequence, kernel, event);
  }

  private void bind(Launch launch, Wave wave, Dim3 workGroup, long scratchSkip, boolean resume)
      throws Completion.Unfinished {
    LoadedKernel kernel = launch.kernel;
    KernelObject object = launch.object;
    Run run = launch.run;
    for (int i = 0; i < kernel.arguments.length; i++) {
      Argument argument = kernel.arguments[i];
      int index = argument.index();
      switch (argument.kind()) {
        case PARAMETER -> object.setBytes(i, run.parameters(), index, argument.size());
        case CONSTANT -> object.setBytes(i, launch.constantData, index, argument.size());
        case ANCHOR_SLAB, ANCHOR_OFFSET, ANCHOR_POINTER, ANCHOR_SIZE ->
            bindAnchor(
                object,
                i,
                argument.kind(),
                pointer(requireNonNull(argument.anchor()), run, launch.anchors));
        case SLAB -> object.setBuffer(i, slabs.slab(index));
        case TABLE -> object.setBuffer(i, slabs.table());
        case TABLE_LENGTH -> object.setScalar(i, Integer.BYTES, slabs.tableLength());
        case STATUS -> object.setBuffer(i, status.buffer);
        case SCRATCH -> object.setBuffer(i, scratch.buffer());
        case SCRATCH_STRIDE -> object.setScalar(i, Long.BYTES, run.scratchBytesPerBlock());
        case LOCAL_MEMORY -> object.setLocal(i, run.localBytes());
        case SHARED_BYTES -> object.setScalar(i, Integer.BYTES, run.sharedBytes());
        case GRID -> object.setScalar(i, Integer.BYTES, run.grid().get(index));
        case BLOCK -> object.setScalar(i, Integer.BYTES, run.block().get(index));
        case FIRST_BLOCK -> object.setScalar(i, Integer.BYTES, wave.first(index));
        case STEP -> object.setScalar(i, Integer.BYTES, StatusWords.step(launch.sequence));
        case RESUME -> object.setScalar(i, Integer.BYTES, resume ? 1 : 0);
        case SCRATCH_SKIP -> object.setScalar(i, Integer.BYTES, scratchSkip);
        case COOPERATIVE -> object.setScalar(i, Integer.BYTES, run.cooperative() ? 1 : 0);
        case PAST_GRID_SYNC -> object.setScalar(i, Integer.BYTES, isPastGridSync ? 1 : 0);
        case GRID_STATE -> object.setBuffer(i, gridState.buffer());
        case GRID_STATE_STRIDE -> object.setScalar(i, Long.BYTES, run.gridStateBytesPerBlock());
        case TERM_QUEUES -> object.setBuffer(i, terms.buffer());
        case TERM_DEPTH -> object.setScalar(i, Integer.BYTES, run.termDepth());
        case IMAGE, SAMPLER, IMAGE_FORMAT -> {} // They stay the same for all waves.
        case COUNTER -> {
          int items = (int) (wave.blocks() * workGroup.volume());
          object.setScalar(i, Integer.BYTES, completion.expect(launch.sequence, items));
        }
      }
    }
  }

  private void bindImages(Launch launch) {
    Run run = launch.run;
    double threads = (double) run.grid().volume() * run.block().volume();
    Images.Use use = new Images.Use(++launches, threads, run.imageBytes());
    List<Argument> arguments = List.of(launch.kernel.arguments);
    for (Argument image : arguments) {
      if (image.kind() == Argument.Kind.IMAGE) {
        Images.Binding bound =
            images.bind(run.parameters().getLong(image.index()), image.size(), use);
        launch.object.setBuffer(arguments.indexOf(image), bound.image());
        launch.object.setSampler(
            arguments.indexOf(image.as(Argument.Kind.SAMPLER)), bound.sampler());
        launch.object.setScalar(
            arguments.indexOf(image.as(Argument.Kind.IMAGE_FORMAT)), Integer.BYTES, bound.format());
      }
    }
    // Copies count as part of the launch's time.
    for (cl_event copy : images.takeEvents()) {
      if (launch.timed) {
        timeline.add(launch.sequence, launch.kernel, copy);
      } else {
        CL.clReleaseEvent(copy);
      }
    }
  }

  private void noteWrites(Launch launch) {
    if (launch.kernel.writes.anywhere()) {
      images.kernelMayChangeAnything();
    } else if (!images.isEmpty()) {
      for (Anchor anchor : launch.kernel.writes.anchors()) {
        images.kernelMayChange(pointer(anchor, launch.run, launch.anchors));
      }
    }
  }

  private void bindAnchor(KernelObject object, int i, Argument.Kind kind, long pointer) {
    Slabs.Allocation allocation = slabs.find(pointer);
    if (kind == Argument.Kind.ANCHOR_SLAB) {
      object.setBuffer(i, allocation == null ? slabs.placeholder() : allocation.buffer());
    } else if (kind == Argument.Kind.ANCHOR_POINTER) {
      object.setScalar(i, Long.BYTES, pointer);
    } else if (allocation == null) {
      object.setScalar(i, Long.BYTES, 0);
    } else {
      boolean size = kind == Argument.Kind.ANCHOR_SIZE;
      object.setScalar(i, Long.BYTES, size ? allocation.bytes() : allocation.offsetOf(pointer));
    }
  }

  private static long pointer(Anchor anchor, Run run, Anchors anchors) {
    return switch (anchor.kind()) {
      case PARAMETER -> run.parameters().getLong(anchor.offset());
      case MODULE_DATA -> run.moduleData();
      case PARAMETER_BLOCK -> anchors.parameterBlock();
      case HEAP -> anchors.heap();
      case PRINT_BUFFER -> anchors.printBuffer();
      case LAUNCH_QUEUE -> anchors.launchQueue();
    };
  }
}
