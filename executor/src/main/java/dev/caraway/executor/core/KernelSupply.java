package dev.caraway.executor.core;

import static java.util.Objects.requireNonNull;

import dev.caraway.cache.BlobCache;
import dev.caraway.executor.Caller;
import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.ExecutorException;
import dev.caraway.executor.Specializing;
import dev.caraway.executor.Threads;
import dev.caraway.executor.job.JobResult;
import dev.caraway.executor.kernel.Executable;
import dev.caraway.executor.kernel.KernelBuilder;
import dev.caraway.executor.kernel.SourceFiles;
import dev.caraway.executor.kernel.Specializer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets each launch of a job a built program that fits it, and learns from how they ran. */
public final class KernelSupply implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(KernelSupply.class);

  /**
   * Both the optimiser's time and a thread's grow with a kernel's length, so this holds for any.
   */
  private static final long MAX_DRAFT_THREADS = 8192;

  private final KernelBuilder builder;
  private final SourceFiles files;
  private final Specializing specialize;
  private final ExecutorService specializing = Threads.lanes("specialize", 1);

  public KernelSupply(KernelBuilder builder, SourceFiles files, Specializing specialize) {
    this.builder = builder;
    this.files = files;
    this.specialize = files.isUsed() ? Specializing.NEVER : specialize;
  }

  public KernelBuilder builder() {
    return builder;
  }

  boolean specializesWhenHot() {
    return specialize == Specializing.WHEN_HOT;
  }

  public void prepare(List<PlannedLaunch> launches, Caller caller) {
    if (specialize == Specializing.AT_ONCE) {
      launches.forEach(
          l -> use(l, l.kernel.specializer().chooseAtOnce(l.launch, l.executable, caller)));
    }
    Set<Executable> repeated = specializesWhenHot() ? useDrafts(launches) : Set.of();
    fit(launches, caller);
    for (Executable wanted : repeated) {
      specializing.execute(
          () ->
              builder.buildAhead(
                  List.of(wanted),
                  "",
                  (failed, why) ->
                      LOG.warn(
                          "Cannot optimise kernel {}", failed.owner().signature().name(), why)));
    }
    if (specialize == Specializing.WHEN_HOT) {
      launches.forEach(l -> use(l, l.kernel.specializer().choose(l.launch)));
    }
  }

  /**
   * Lets small launches of long kernels run unoptimised, which is over sooner than the optimiser.
   * Returns the programs that have now been wanted again, and so are worth optimising meanwhile.
   */
  private Set<Executable> useDrafts(List<PlannedLaunch> launches) {
    Map<Executable, Long> threads = new HashMap<>();
    for (PlannedLaunch one : launches) {
      if (one.executable.program().slowToOptimise() && one.executable.built() == null) {
        long tooMany = MAX_DRAFT_THREADS + 1;
        long blocks =
            one.mayRunDraft && one.executable.draftRecord().isWorthRunning()
                ? Math.min(one.launch.grid().volume(), tooMany)
                : tooMany;
        threads.merge(one.executable, blocks * one.launch.block().volume(), Long::sum);
      }
    }
    threads
        .entrySet()
        .removeIf(all -> all.getValue() > MAX_DRAFT_THREADS || builder.isCached(all.getKey()));
    Set<Executable> repeated = new HashSet<>();
    for (PlannedLaunch one : launches) {
      if (threads.containsKey(one.executable)) {
        if (one.executable.draftRecord().noteUse() == 2) {
          repeated.add(one.executable);
        }
        one.executable = one.executable.draft();
      }
    }
    return repeated;
  }

  /** The same for one launch. It makes no garbage if its program is built and fits it. */
  void prepare(PlannedLaunch launch, Caller caller) {
    if (specialize == Specializing.AT_ONCE
        || files.isUsed()
        || !launch.executable.fits(launch.launch)) {
      prepare(List.of(launch), caller);
    } else if (specialize == Specializing.WHEN_HOT) {
      use(launch, launch.kernel.specializer().choose(launch.launch));
    }
  }

  private void fit(List<PlannedLaunch> launches, Caller caller) {
    if (files.isUsed()) {
      // Before the build, so that code that the driver rejects can be dumped and replaced.
      Map<Executable, Executable> replaced = new HashMap<>();
      launches.forEach(l -> l.executable = replaced.computeIfAbsent(l.executable, files::apply));
    }
    List<PlannedLaunch> unfit = unfit(launches);
    if (!unfit.isEmpty()) {
      build(unfit, caller);
      // A build can reveal a limit that calls for another translation, and so another build.
      unfit = unfit(unfit);
      for (PlannedLaunch launch : unfit) {
        if (launch.executable.isSubstituted()) {
          throw Failures.device("the substituted code is allowed too small a work-group")
              .atStep(launch.step());
        }
        launch.executable = launch.kernel.select(launch.launch, caller);
        launch.specialized = false;
      }
      fit(unfit, caller);
    }
  }

  private static void use(PlannedLaunch launch, @Nullable Executable variant) {
    if (variant != null) {
      launch.executable = variant;
      launch.specialized = true;
    }
  }

  /** Builds the launches' programs, except those that are built. */
  void build(List<PlannedLaunch> launches, Caller caller) {
    Map<Executable, PlannedLaunch> firstUses = new LinkedHashMap<>();
    for (PlannedLaunch launch : launches) {
      if (launch.executable.built() == null) {
        firstUses.putIfAbsent(launch.executable, launch);
      }
    }
    if (firstUses.isEmpty()) {
      return;
    }
    caller.slot().release();
    Cancellation cancellation = caller.cancellation();
    try (KernelBuilder.Order order = builder.build(firstUses.keySet(), caller.tenant())) {
      cancellation.onCancel(order::abandon);
      firstUses.forEach(
          (executable, launch) ->
              await(requireNonNull(order.builds().get(executable)), launch, cancellation));
    } finally {
      cancellation.onCancel(null);
    }
  }

  /** Notes the times of launches that have run. */
  void learnFrom(List<PlannedLaunch> launches) {
    for (PlannedLaunch launch : launches) {
      if (launch.executable.isDraft()) {
        launch.executable.draftRecord().noteTime(launch.nanos);
        continue;
      }
      Specializer specializer = launch.kernel.specializer();
      Specializer.Order order =
          specialize == Specializing.WHEN_HOT
              ? specializer.record(launch.launch, launch.executable, launch.nanos)
              : null;
      if (order != null) {
        specializing.execute(() -> specializer.build(order, builder));
      }
    }
  }

  @Override
  public void close() {
    specializing.shutdownNow();
    builder.close();
  }

  private static void await(
      CompletableFuture<BlobCache.Source> build, PlannedLaunch launch, Cancellation cancellation) {
    try {
      BlobCache.Source source = build.join();
      if (source == BlobCache.Source.COMPUTED) {
        launch.cache = JobResult.CacheOutcome.MISS;
      } else if (source == BlobCache.Source.DISK && launch.cache != JobResult.CacheOutcome.MISS) {
        launch.cache = JobResult.CacheOutcome.DISK;
      }
    } catch (CompletionException failure) {
      ExecutorException why = ExecutorException.of(failure);
      // A build that its other waiters gave up a moment ago is simply asked for again.
      if (why.code() != ErrorCode.CANCELLED || cancellation.isCancelled()) {
        throw why.atStep(launch.step());
      }
    }
  }

  private static List<PlannedLaunch> unfit(List<PlannedLaunch> launches) {
    List<PlannedLaunch> unfit = new ArrayList<>();
    for (PlannedLaunch launch : launches) {
      if (!launch.executable.fits(launch.launch)) {
        unfit.add(launch);
      }
    }
    return unfit;
  }
}
