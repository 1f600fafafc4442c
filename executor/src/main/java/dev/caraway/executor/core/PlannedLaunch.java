package dev.caraway.executor.core;

import dev.caraway.executor.Caller;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.job.JobResult;
import dev.caraway.executor.job.Step;
import dev.caraway.executor.kernel.BoundKernel;
import dev.caraway.executor.kernel.Executable;
import dev.caraway.executor.wire.Run;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Launch;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.GridState;
import dev.caraway.translator.abi.KernelProgram;

/** A launch on its way to a worker, and then what is known of it. */
public final class PlannedLaunch {
  final BoundKernel kernel;
  final Launch launch;
  private final int step;
  private final long moduleData;
  private final boolean cooperative;
  Executable executable;
  JobResult.CacheOutcome cache = JobResult.CacheOutcome.MEMORY;
  boolean specialized;
  boolean mayRunDraft = true;
  long sequence;
  long nanos;

  /**
   * Chooses the program for a launch, which may take translating it.
   *
   * @param step its place in its job
   * @param cooperative whether its grid may synchronise
   */
  public PlannedLaunch(
      int step,
      BoundKernel kernel,
      Launch launch,
      long moduleData,
      boolean cooperative,
      Caller caller) {
    this.cooperative = cooperative;
    this.step = step;
    this.kernel = kernel;
    this.launch = launch;
    this.moduleData = moduleData;
    executable = kernel.select(launch, caller);
  }

  /** A launch that this one's kernel made, or one of its descendants. */
  PlannedLaunch child(BoundKernel launched, Launch how, Caller caller) {
    return new PlannedLaunch(step, launched, how, moduleData, false, caller);
  }

  /** Whether it must be run as a {@link LaunchFamily}. */
  public boolean launchesChildren() {
    return executable.needs(Anchor.Kind.LAUNCH_QUEUE);
  }

  /** Refuses a block that the kernel's own declaration rules out. */
  public static void checkShape(KernelSignature kernel, Dim3 block, int sharedBytes) {
    Dim3 required = kernel.requiredBlock();
    long shared = kernel.staticSharedBytes() + sharedBytes;
    String problem = null;
    if (block.volume() > kernel.maxThreads()) {
      problem = "allows %d threads a block, not %d".formatted(kernel.maxThreads(), block.volume());
    } else if (required != null && !required.equals(block)) {
      problem =
          "requires a block of [%d, %d, %d]".formatted(required.x(), required.y(), required.z());
    } else if (shared > Step.Launch.MAX_SHARED_BYTES) {
      problem =
          "would have %d bytes of shared memory, past CUDA's limit of %d"
              .formatted(shared, Step.Launch.MAX_SHARED_BYTES);
    }
    if (problem != null) {
      throw new ExecutorException(
          ErrorCode.INVALID_LAUNCH, "Kernel " + kernel.name() + " " + problem + ".");
    }
  }

  /** For a launch that will be made again and again. */
  public void ruleOutDraft() {
    mayRunDraft = false;
  }

  public int step() {
    return step;
  }

  public Executable executable() {
    return executable;
  }

  /** Its device time, once it has run and been timed. */
  public long nanos() {
    return nanos;
  }

  public JobResult.StepReport report() {
    return new JobResult.StepReport(cache, nanos / 1e3, specialized);
  }

  String name() {
    return kernel.signature().name();
  }

  long scratchBytesPerBlock() {
    return executable.program().scratchBytesPerBlock(launch.block(), launch.sharedBytes());
  }

  long gridStateBytesPerBlock() {
    GridState state = executable.program().gridState();
    return cooperative ? state.bytesPerBlock(launch.block(), launch.sharedBytes()) : 0;
  }

  Run toRun(int loadedAs, long scratchBytes, int termDepth, long imageBytes) {
    KernelProgram program = executable.program();
    return new Run(
        loadedAs,
        launch.grid(),
        launch.block(),
        program.workGroup(launch.block()),
        launch.sharedBytes(),
        program.localBytes(launch.sharedBytes()),
        scratchBytesPerBlock(),
        scratchBytes,
        gridStateBytesPerBlock(),
        termDepth,
        program.termQueues().bytesAt(termDepth),
        imageBytes,
        cooperative,
        !program.faults().isEmpty(),
        program.waitsInPlace(),
        moduleData,
        launch.parameters());
  }
}
