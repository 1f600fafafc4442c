package dev.caraway.executor.kernel;

import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.PoolSettings;
import dev.caraway.executor.driver.DeviceProperties;
import dev.caraway.executor.process.DeviceWorkers;
import dev.caraway.executor.process.IdleWorkers;
import dev.caraway.executor.process.Worker;
import dev.caraway.executor.wire.Build;
import dev.caraway.executor.wire.KernelEntry;
import dev.caraway.executor.wire.Request;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.KernelProgram;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has one device's driver build programs. It does so in workers that run no jobs, so that a
 * compiler that aborts or hangs costs no session its memory.
 */
public final class DriverCompiler implements AutoCloseable {
  private static final Logger log = LoggerFactory.getLogger(DriverCompiler.class);

  /** Drivers leak a little with each build. */
  private static final int BUILDS_PER_WORKER = 500;

  static final String NO_OPTIMISER = "-cl-opt-disable";

  private static final int MAX_LOG_CHARS = 4000;
  private static final String OWNER = "";

  private final DeviceWorkers workers;
  private final DeviceProperties properties;
  private final Target target;
  private final Duration timeout;
  private final long memoryBytes;
  private final Timer buildTime;
  private final IdleWorkers<Builder> idle = new IdleWorkers<>(KernelBuilder.LANES, Builder::worker);

  private record Builder(Worker worker, int builds) {}

  /** A binary, and the work-group limit of each of its kernels. */
  record Output(ByteBuffer binary, List<Integer> workGroupLimits) {}

  public DriverCompiler(
      DeviceWorkers workers, DeviceProperties properties, PoolSettings settings, Timer buildTime) {
    this.workers = workers;
    this.properties = properties;
    this.target = properties.target();
    this.timeout = settings.buildTimeout();
    this.memoryBytes = settings.buildMemoryBytes();
    this.buildTime = buildTime;
  }

  String options(Executable executable) {
    String verbose = properties.registersPerBlock() > 0 ? RegisterLimits.BUILD_OPTION : "";
    return String.join(" ", executable.buildOptions(), properties.buildOptions(), verbose).strip();
  }

  boolean needsWarmUp() {
    return target.has(Target.Quirk.COMPILES_AT_LAUNCH);
  }

  Duration timeout() {
    return timeout;
  }

  /**
   * Builds kernels that can share a program. A single one that the driver fails on gets a second
   * try with no optimisation, since that is where compilers break.
   */
  Output build(List<Executable> batch, Cancellation cancellation) {
    Executable first = batch.get(0);
    if (batch.size() > 1) {
      List<KernelProgram> programs = batch.stream().map(Executable::program).toList();
      return build(batch, KernelProgram.source(programs), options(first), cancellation);
    }
    try {
      return build(batch, first.source(), options(first), cancellation);
    } catch (ExecutorException failure) {
      if (failure.code() != ErrorCode.DEVICE_FAILURE || first.isSubstituted() || first.isDraft()) {
        throw failure;
      }
      log.warn("{} Trying again without optimisation.", failure.detail());
      return build(
          batch,
          first.source().replaceAll(KernelProgram.LOOP_HINT + ".*", ""),
          options(first) + " " + NO_OPTIMISER,
          cancellation);
    }
  }

  private Output build(
      List<Executable> batch, String source, String options, Cancellation cancellation) {
    List<KernelProgram> programs = batch.stream().map(Executable::program).toList();
    Build build =
        new Build(source, options, programs.stream().map(KernelEntry::of).toList(), needsWarmUp());
    String name = batch.get(0).owner().signature().name();
    Build.Result result = call(build, name, cancellation);
    if (!result.succeeded() || result.workGroupLimits().size() != batch.size()) {
      throw new ExecutorException(
          ErrorCode.DEVICE_FAILURE,
          "The driver rejected the code generated for kernel %s: %s"
              .formatted(
                  name, result.log().substring(0, Math.min(result.log().length(), MAX_LOG_CHARS))));
    }
    List<Integer> limits = new ArrayList<>();
    for (KernelProgram program : programs) {
      int reported = result.workGroupLimits().get(limits.size());
      int limit = workGroupLimit(program, reported, result.log());
      limits.add(Math.min(limit, target.maxWorkGroupSize()));
    }
    return new Output(result.binary(), limits);
  }

  public void expireIdleWorkers() {
    idle.expire();
  }

  @Override
  public void close() {
    idle.close();
  }

  private Builder newBuilder() {
    boolean needsLog = properties.registersPerBlock() > 0;
    return new Builder(
        needsLog ? workers.start(RegisterLimits.BUILD_VARIABLES) : workers.take(), 0);
  }

  private int workGroupLimit(KernelProgram program, int reported, String buildLog) {
    if (properties.registersPerBlock() == 0) {
      return reported;
    }
    OptionalInt limit =
        RegisterLimits.workGroupLimit(buildLog, program.entry(), properties.registersPerBlock());
    if (limit.isEmpty()) {
      log.warn(
          "The build log does not tell the registers of {}, so it gets {} work-items",
          program.entry(),
          reported);
    }
    return limit.orElse(reported);
  }

  private Build.Result call(Build build, String kernel, Cancellation cancellation) {
    cancellation.throwIfCancelled();
    Builder builder = idle.take(OWNER).orElseGet(this::newBuilder);
    Worker worker = builder.worker();
    long start = System.nanoTime();
    try {
      worker.clearOutput();
      worker.limitMemory(memoryBytes);
      cancellation.onCancel(worker::close);
      Build.Result result = worker.call(Request.BUILD, build::write, timeout, Build.Result::read);
      cancellation.onCancel(null);
      if (builder.builds() < BUILDS_PER_WORKER && !cancellation.isCancelled()) {
        idle.put(OWNER, new Builder(worker, builder.builds() + 1));
      } else {
        worker.close();
      }
      return result;
    } catch (IOException failure) {
      cancellation.throwIfCancelled();
      workers.countLoss();
      String fate = worker.autopsy();
      if (worker.outgrewMemory()) {
        throw new ExecutorException(
            ErrorCode.TOO_LARGE,
            "The driver needed more than %d MiB to build kernel %s."
                .formatted(memoryBytes >> 20, kernel),
            failure);
      }
      throw worker.timedOut()
          ? new ExecutorException(
              ErrorCode.TIME_LIMIT,
              "The driver did not build kernel %s within %d s."
                  .formatted(kernel, timeout.toSeconds()))
          : new ExecutorException(
              ErrorCode.DEVICE_FAILURE,
              "The driver failed while it built kernel %s: %s".formatted(kernel, fate));
    } finally {
      buildTime.record(System.nanoTime() - start, TimeUnit.NANOSECONDS);
    }
  }
}
