package dev.caraway.server.job;

import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.JobHandle;
import dev.caraway.executor.Session;
import dev.caraway.server.support.Chores;
import dev.caraway.server.support.HeapBudget;
import dev.caraway.server.support.Problem;
import dev.caraway.server.support.Scratch;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs asynchronous jobs: stored before they are acknowledged, and again when they end. */
final class DurableJobs implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DurableJobs.class);

  /** How long after a start a job waits for the device that it needs to come back. */
  private static final Duration DEVICE_GRACE = Duration.ofMinutes(1);

  private final JobStore store;
  private final JobRunner runner;
  private final Scratch scratch;
  private final Consumer<TrackedJob> onStored;
  private final Instant started = Instant.now();
  private final Collection<TrackedJob> resuming = new ConcurrentLinkedQueue<>();
  private final Collection<TrackedJob> unsaved = new ConcurrentLinkedQueue<>();
  private final ExecutorService finisher =
      Executors.newSingleThreadExecutor(Chores.daemons("job-results"));
  private volatile boolean stopping;

  DurableJobs(JobStore store, JobRunner runner, Scratch scratch, Consumer<TrackedJob> onStored) {
    this.store = store;
    this.runner = runner;
    this.scratch = scratch;
    this.onStored = onStored;
  }

  /** Stores and queues a job, or throws and keeps nothing of it. */
  void admit(TrackedJob job, JobRunner.Prepared prepared, HeapBudget.Lease lease) {
    JobSummary summary = job.summary();
    store.add(summary, job.key(), JobInput.of(prepared.request()), prepared.sink().expectedBytes());
    try {
      queue(job, prepared.session(), lease.handOver());
    } catch (RuntimeException refused) {
      store.delete(summary.tenant(), summary.id());
      throw refused;
    }
  }

  private void queue(TrackedJob job, @Nullable Session session, HeapBudget.Lease lease) {
    try {
      JobInput input = store.input(job.summary().id());
      lease.resize(scratch.parseable(input.json().length()) * Scratch.EXPANSION);
      JobRunner.Prepared prepared =
          runner.prepare(
              new Submission(
                  job.summary().tenant(), session, input.job(), input.parts(), null, lease));
      JobHandle handle = runner.submit(prepared, job);
      Runnable finish =
          () -> {
            try (lease;
                prepared;
                JobReport report = prepared.report(job, handle::await)) {
              end(job, report);
            }
          };
      var unused = handle.result().whenCompleteAsync((result, failure) -> finish.run(), finisher);
    } catch (RuntimeException refused) {
      lease.close();
      throw refused;
    }
  }

  private void end(TrackedJob job, JobReport report) {
    boolean endedByStop = stopping && !job.cancellation().isCancelled();
    if (endedByStop && report.summary().state() != JobState.SUCCEEDED) {
      return;
    }
    try {
      store.finish(report);
    } catch (RuntimeException failure) {
      LOG.warn(
          "Job {} waits for its end to be stored: {}", job.summary().id(), failure.getMessage());
      job.end(report);
      unsaved.add(job);
      return;
    }
    job.end(JobReport.of(report.summary()));
    onStored.accept(job);
  }

  /** Takes up a job that an earlier process left unfinished. */
  void resume(TrackedJob job) {
    resuming.add(job);
  }

  /** Queues the resumed jobs that the pool has room for, each tenant's in their order. */
  void queueResumed(boolean poolIsReady) {
    Set<String> waiting = new HashSet<>();
    for (TrackedJob job : List.copyOf(resuming)) {
      JobSummary summary = job.summary();
      try {
        job.cancellation().throwIfCancelled();
        if (summary.session() != null) {
          throw Problem.of(ErrorCode.SESSION_LOST, "The job's session ended with the server.");
        }
        if (!poolIsReady || waiting.contains(summary.tenant())) {
          continue;
        }
        queue(job, null, scratch.lease());
      } catch (RuntimeException failure) {
        Problem problem = Problem.of(failure, "Job " + summary.id());
        boolean deviceMayReturn =
            problem.is(ErrorCode.NO_DEVICE) && Instant.now().isBefore(started.plus(DEVICE_GRACE));
        if (problem.is(ErrorCode.BUSY) || deviceMayReturn) {
          waiting.add(summary.tenant());
          continue;
        }
        end(job, JobReport.failure(summary, problem));
      }
      resuming.remove(job);
    }
  }

  /** Stores the ends that found the disk full. Until then they are served from memory. */
  void saveUnsaved() {
    for (TrackedJob job : List.copyOf(unsaved)) {
      try (JobReport report = job.report()) {
        store.finish(report);
      }
      unsaved.remove(job);
      job.dropResult();
      onStored.accept(job);
    }
  }

  /** From now on a job that is cut short stays unfinished in the store. */
  void stopRecordingFailures() {
    stopping = true;
  }

  @Override
  public void close() {
    Chores.finish(finisher);
  }
}
