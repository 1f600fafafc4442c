package dev.caraway.executor.kernel;

import dev.caraway.executor.Caller;
import dev.caraway.translator.Launch;
import dev.caraway.translator.module.Kernel;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Builds variants of a hot kernel for what its launches have in common, and keeps those that are
 * not slower. A variant may have several programs. They are timed on real launches, which take
 * turns between them and the general program; none is run twice.
 */
public final class Specializer {
  private static final Logger log = LoggerFactory.getLogger(Specializer.class);
  private static final int MAX_VARIANTS = 4;
  private static final int HOT_LAUNCHES = 8;
  private static final long HOT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** What even the briefest launch costs. A variant lowers that too, by having fewer arguments. */
  private static final long QUEUEING_NANOS = 2000;

  private final BoundKernel owner;
  private final List<Variant> variants = new CopyOnWriteArrayList<>();
  private int attempts;
  private int turnsAtOnce;
  private boolean building;
  private @Nullable Launch earliest;
  private int launches;
  private long nanos;
  private volatile long lastNanos;

  private record Variant(Kernel.Specialization guard, List<Executable> executables, Trial trial) {
    Variant(Kernel.Specialization guard, List<Executable> executables) {
      this(guard, executables, new Trial(executables.size()));
    }
  }

  /** Two launches to build a variant for, and the program that ran the later one. */
  public record Order(Launch earlier, Launch later, Executable general) {}

  Specializer(BoundKernel owner) {
    this.owner = owner;
  }

  /** The device time of the last launch that was timed, or 0. */
  public long lastNanos() {
    return lastNanos;
  }

  /** The variant to run for a launch, if any. */
  public @Nullable Executable choose(Launch launch) {
    Variant variant = find(launch);
    int chosen = variant == null ? Trial.GENERAL : variant.trial.choose();
    Executable executable =
        variant == null || chosen == Trial.GENERAL ? null : variant.executables.get(chosen);
    return executable != null && executable.fits(launch) ? executable : null;
  }

  /**
   * A variant for this very launch, which may not be built yet; none past the limit. Its programs
   * take turns.
   */
  public synchronized @Nullable Executable chooseAtOnce(
      Launch launch, Executable general, Caller caller) {
    Variant variant = find(launch);
    if (variant == null && variants.size() < MAX_VARIANTS) {
      variant = translate(new Order(launch, launch, general), caller);
      if (variant != null) {
        variants.add(variant);
      }
    }
    return variant == null
        ? null
        : variant.executables.get(Math.floorMod(turnsAtOnce++, variant.executables.size()));
  }

  /**
   * Notes a launch's device time, or 0 if it was not timed. If that makes the kernel hot, the
   * caller must {@link #build}.
   */
  public synchronized @Nullable Order record(Launch launch, Executable ran, long elapsedNanos) {
    if (elapsedNanos > 0) {
      lastNanos = elapsedNanos;
    }
    Variant variant = find(launch);
    if (variant != null) {
      if (elapsedNanos > 0) {
        int index = variant.executables.indexOf(ran);
        variant.trial.record(launch, index < 0 ? Trial.GENERAL : index, elapsedNanos);
      }
      return null;
    }
    if (building || attempts == MAX_VARIANTS) {
      return null;
    }
    if (earliest == null) {
      earliest = launch;
    }
    launches++;
    nanos += Math.max(QUEUEING_NANOS, elapsedNanos);
    // Each further variant must be earned with more work than the last.
    if (launches < HOT_LAUNCHES << attempts || nanos < HOT_NANOS << attempts) {
      return null;
    }
    Order order = new Order(earliest, launch, ran);
    attempts++;
    building = true;
    earliest = null;
    launches = 0;
    nanos = 0;
    return order;
  }

  /** Translates and builds a variant, on the calling thread. A failure only costs the variant. */
  public void build(Order order, KernelBuilder builder) {
    try {
      Variant variant = translate(order, Caller.of(""));
      if (variant != null) {
        builder.buildAhead(variant.executables, "", (failed, failure) -> logFailure(failure));
        List<Executable> built =
            variant.executables.stream().filter(one -> one.built() != null).toList();
        variants.add(new Variant(variant.guard, built));
      }
    } catch (RuntimeException | StackOverflowError failure) {
      logFailure(failure);
    } finally {
      synchronized (this) {
        building = false;
      }
    }
  }

  private @Nullable Variant translate(Order order, Caller caller) {
    int limit = order.general.translatedForLimit();
    return owner
        .translate(limit, caller, kernel -> kernel.specialize(order.earlier, order.later))
        .map(
            guard ->
                new Variant(
                    guard,
                    guard.programs().stream()
                        .map(program -> new Executable(owner, program, limit, null))
                        .toList()))
        .orElse(null);
  }

  private @Nullable Variant find(Launch launch) {
    for (Variant variant : variants) {
      if (variant.guard.accepts(launch)) {
        return variant;
      }
    }
    return null;
  }

  private void logFailure(Throwable failure) {
    log.warn("Cannot specialise kernel {}", owner.signature().name(), failure);
  }
}
