package dev.caraway.executor.local;

import static java.util.Objects.requireNonNullElse;

import dev.caraway.executor.Caller;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.core.AddressSpace;
import dev.caraway.executor.core.DeviceContext;
import dev.caraway.executor.core.MemoryChange;
import dev.caraway.executor.core.PlannedLaunch;
import dev.caraway.executor.core.SessionCore;
import dev.caraway.executor.job.JobOptions;
import dev.caraway.executor.job.JobRequest;
import dev.caraway.executor.job.JobResult;
import dev.caraway.executor.job.JobValue;
import dev.caraway.executor.job.Place;
import dev.caraway.executor.job.Step;
import dev.caraway.executor.kernel.BoundKernel;
import dev.caraway.executor.kernel.Executable;
import dev.caraway.executor.kernel.LoadedModule;
import dev.caraway.stream.Command;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Launch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A job as commands, with every name resolved and every kernel built. Nothing runs unless all of it
 * can. Making one needs no worker.
 */
final class JobPlan {
  private static final long MAX_STEP_DATA_BYTES = 32 << 20;

  private final List<PlannedLaunch> launches = new ArrayList<>();
  private final List<PlannedStep> planned;

  /** Those that the launches have, and those that their later rounds may go back to. */
  private final Set<Executable> used = new HashSet<>();

  private final JobOptions job;
  private final MemoryChange change;
  private final JobMemory memory;
  private final TypeCheck types;
  private final ValueEncoder values;
  private final DeviceContext device;
  private final KernelOptions options;
  private final Caller caller;
  private final Map<LoadedModule, Map<String, BoundKernel>> kernels = new HashMap<>();
  private long dataBytes;

  JobPlan(JobRequest request, MemoryChange change, DeviceContext device, Caller caller) {
    long start = System.nanoTime();
    this.change = change;
    this.device = device;
    this.caller = caller;
    job = request.job().options();
    options = device.kernelOptions(job);
    memory = new JobMemory(request, change, code -> device.modules().load(code, caller));
    types = new TypeCheck(memory);
    values = new ValueEncoder(memory, types);
    planned = plan(request.job().steps(), null);
    device.metrics().planned(System.nanoTime() - start);
    device.supply().prepare(launches, caller);
  }

  JobResult runOn(SessionCore core) {
    launches.forEach(launch -> used.add(launch.executable()));
    StepTotals totals = new StepTotals(planned.size());
    Batch.Steps steps =
        new Batch.Steps(
            planned,
            launches,
            change.anchors(used, job.heapBytes()),
            device.timeoutMillis(job) + draftAllowanceMillis(),
            totals);
    String stdout =
        new Batch(core, change, memory.outputs(), caller.cancellation()).run(steps, caller);

    List<JobResult.StepReport> reports = job.summary() ? List.of() : totals.reports();
    boolean demoted = used.stream().anyMatch(executable -> executable.program().demotesDoubles());
    return new JobResult(
        device.info().id(),
        stdout,
        reports,
        totals.launches(),
        totals.deviceMicros(),
        demoted,
        Executable.notesOn(used),
        JobResult.Times.NONE);
  }

  /** A draft runs slowly, so it gets the time that optimising it was allowed. */
  private long draftAllowanceMillis() {
    return used.stream().anyMatch(Executable::isDraft)
        ? device.settings().buildTimeout().toMillis()
        : 0;
  }

  private List<PlannedStep> plan(List<Step> steps, @Nullable StepPosition repeat) {
    List<PlannedStep> all = new ArrayList<>(steps.size());
    for (Step step : steps) {
      caller.cancellation().throwIfCancelled();
      StepPosition position = new StepPosition(repeat, all.size(), 0);
      List<PlannedStep> inner =
          step instanceof Step.Repeat holder ? plan(holder.steps(), position) : List.of();
      try {
        all.add(plan(step, inner, position));
      } catch (RuntimeException | StackOverflowError failure) {
        throw position.locate(ExecutorException.of(failure));
      }
    }
    return all;
  }

  private PlannedStep plan(Step step, List<PlannedStep> inner, StepPosition position) {
    if (step instanceof Step.Launch launch) {
      return launch(position, launch);
    } else if (step instanceof Step.Repeat repeat) {
      long count = requireNonNullElse(repeat.count(), Long.MAX_VALUE);
      return new PlannedStep.Repeat(
          count, repeat.flag() == null ? null : readFlag(repeat.flag()), inner);
    } else if (step instanceof Step.Write write) {
      types.requireWritable(write.to(), write.value());
      return new PlannedStep.Transfer(fill(write.to(), write.value(), 1));
    } else if (step instanceof Step.Fill fill) {
      types.requireFillable(fill.to(), fill.value());
      return new PlannedStep.Transfer(fill(fill.to(), fill.value(), fill.count()));
    }
    Step.Copy copy = (Step.Copy) step;
    types.requireCopyable(copy.from(), copy.to());
    return new PlannedStep.Transfer(
        new Command.Copy(
            memory.address(copy.from()).require(extent(copy, copy.fromPitch())),
            memory.address(copy.to()).require(extent(copy, copy.toPitch())),
            copy.bytes(),
            copy.rows(),
            copy.fromPitch(),
            copy.toPitch()));
  }

  private Command.Read readFlag(Place flag) {
    int bytes = types.flagBytes(flag);
    return new Command.Read(memory.address(flag).require(bytes), bytes);
  }

  private PlannedStep launch(StepPosition position, Step.Launch step) {
    LoadedModule module = memory.module(step.module());
    BoundKernel kernel =
        kernels
            .computeIfAbsent(module, any -> new HashMap<>())
            .computeIfAbsent(
                step.kernel(), name -> module.bind(module.kernel(name), device.info(), options));
    PlannedLaunch.checkShape(kernel.signature(), step.block(), step.sharedBytes());
    ByteBuffer parameters = counted(values.arguments(kernel.signature(), step.args()));
    long moduleData = module.module().data().size() == 0 ? 0 : memory.moduleData(module);
    Launch launch =
        new Launch(
            step.grid(),
            step.block(),
            step.sharedBytes(),
            parameters,
            change.space().sizesFor(parameters));
    Supplier<PlannedLaunch> run =
        () -> new PlannedLaunch(position.outermost(), kernel, launch, moduleData, true, caller);
    PlannedLaunch first = run.get();
    launches.add(first);
    if (position.repeat() != null) {
      first.ruleOutDraft();
      used.add(first.executable());
    }
    return new PlannedStep.Launch(first, () -> prepared(run.get()));
  }

  private PlannedLaunch prepared(PlannedLaunch launch) {
    device.supply().prepare(List.of(launch), caller);
    return launch;
  }

  private Command fill(Place to, JobValue value, long count) {
    ByteBuffer pattern = counted(values.encode(value));
    return new Command.Fill(
        memory
            .address(to)
            .require(AddressSpace.extent(count, pattern.remaining(), pattern.remaining())),
        count,
        pattern);
  }

  private ByteBuffer counted(ByteBuffer data) {
    dataBytes += data.remaining();
    if (dataBytes > MAX_STEP_DATA_BYTES) {
      throw new ExecutorException(
          ErrorCode.TOO_LARGE,
          "A job's arguments and values may have " + MAX_STEP_DATA_BYTES + " bytes in all.");
    }
    return data;
  }

  private static long extent(Step.Copy copy, long pitch) {
    return AddressSpace.extent(copy.rows(), pitch, copy.bytes());
  }
}
