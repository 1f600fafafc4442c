package dev.caraway.server.job;

import dev.caraway.cluster.link.Switchboard;
import dev.caraway.executor.DevicePool;
import dev.caraway.executor.ErrorCode;
import dev.caraway.executor.PoolSettings;
import dev.caraway.executor.Session;
import dev.caraway.server.module.Modules;
import dev.caraway.server.support.Chores;
import dev.caraway.server.support.Limits;
import dev.caraway.server.support.Problem;
import dev.caraway.server.support.Scratch;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Every tenant's jobs, synchronous and not. Callers close each report that they get. */
public final class Jobs implements AutoCloseable {
  private static final Duration CANCEL_PATIENCE = Duration.ofSeconds(10);
  private static final Duration FOREVER = Duration.ofDays(365);

  private final DevicePool pool;
  private final JobStore store;
  private final Limits limits;
  private final JobRunner runner;
  private final Backlog durable;
  private final Map<String, RecentJobs> recent = new ConcurrentHashMap<>();

  /** For a server on its own. */
  public Jobs(DevicePool pool, Modules modules, JobStore store, Scratch scratch, Limits limits) {
    this.pool = pool;
    this.store = store;
    this.limits = limits;
    runner = new JobRunner(pool, modules, scratch, limits.jobBytes());
    DurableJobs own = new DurableJobs(store, pool, runner, scratch, this::onStored);
    for (JobSummary summary : store.unfinished()) {
      own.resume(recent(summary.tenant()).add(new TrackedJob(summary, null, true)));
    }
    durable = own;
  }

  /** For a server of a cluster, whose queues the pool's settings bound. */
  public Jobs(
      DevicePool pool,
      Modules modules,
      SharedJobStore store,
      Scratch scratch,
      Limits limits,
      Switchboard nodes,
      PoolSettings queues) {
    this.pool = pool;
    this.store = store;
    this.limits = limits;
    runner = new JobRunner(pool, modules, scratch, limits.jobBytes());
    durable =
        new SharedJobs(
            store,
            pool,
            runner,
            scratch,
            nodes,
            queues,
            job -> recent(job.summary().tenant()).remove(job));
  }

  public void schedule(Chores chores) {
    durable.schedule(chores);
    chores.every(Duration.ofSeconds(2), this::expire);
  }

  private void expire() {
    recent.forEach(
        (tenant, jobs) -> {
          Set<String> open =
              pool.sessions(tenant).stream().map(Session::id).collect(Collectors.toSet());
          jobs.tidy(open::contains);
        });
    store.expire(Instant.now().minus(limits.resultLifetime()));
  }

  private RecentJobs recent(String tenant) {
    return recent.computeIfAbsent(tenant, name -> new RecentJobs());
  }

  /** Runs a job to its end, or waits for the earlier one that has its key. */
  public JobReport run(Submission submission) {
    TrackedJob job = track(submission, false);
    Optional<String> earlier = claim(job);
    if (earlier.isPresent()) {
      return find(submission.tenant(), earlier.get(), FOREVER);
    }
    RecentJobs jobs = recent(submission.tenant());
    JobReport report;
    try (JobRunner.Prepared prepared = runner.prepare(submission)) {
      report = runner.run(prepared, job);
    } catch (RuntimeException | Error refused) {
      throw withdraw(job, refused);
    }
    Problem error = report.summary().error();
    if (error != null && error.is(ErrorCode.BUSY)) {
      throw withdraw(job, error);
    }
    job.end(report);
    jobs.remember(job);
    job.answer().complete(report.summary().id());
    return report;
  }

  /** Stores and queues a job, or finds the earlier one that has its key. */
  public JobSummary start(Submission submission) {
    TrackedJob job = track(submission, true);
    Optional<String> earlier = claim(job);
    if (earlier.isPresent()) {
      return summary(submission.tenant(), earlier.get());
    }
    JobSummary queued = job.summary();
    String id;
    try (JobRunner.Prepared prepared = runner.prepare(submission)) {
      id = durable.admit(job, prepared, submission.lease());
    } catch (RuntimeException | Error refused) {
      throw withdraw(job, refused);
    }
    job.answer().complete(id);
    return id.equals(queued.id()) ? queued : summary(submission.tenant(), id);
  }

  private JobSummary summary(String tenant, String id) {
    try (JobReport report = find(tenant, id, Duration.ZERO)) {
      return report.summary();
    }
  }

  private static TrackedJob track(Submission submission, boolean durable) {
    return new TrackedJob(JobSummary.arriving(submission), submission.key(), durable);
  }

  /** Takes the job's key for it, or returns the id of the job that has the key already. */
  private Optional<String> claim(TrackedJob job) {
    JobSummary summary = job.summary();
    RecentJobs jobs = recent(summary.tenant());
    TrackedJob holder = jobs.add(job);
    if (!holder.equals(job)) {
      return Optional.of(holder.answer().join());
    }
    // A session's latest keys are all in memory, which keeps the store out of its quick launches.
    String key = job.key();
    if (key == null || (summary.session() != null && !job.isDurable())) {
      return Optional.empty();
    }
    try {
      Optional<String> stored = store.findByKey(summary.tenant(), summary.session(), key);
      if (stored.isPresent()) {
        job.answer().complete(stored.get());
        jobs.remove(job);
      }
      return stored;
    } catch (RuntimeException failure) {
      throw withdraw(job, failure);
    }
  }

  /** Forgets a job that never ran, which frees its key. Repeats that wait get the same refusal. */
  private Problem withdraw(TrackedJob job, Throwable refusal) {
    Problem problem = Problem.of(refusal, "Job " + job.summary().id());
    recent(job.summary().tenant()).remove(job);
    job.answer().completeExceptionally(problem);
    job.end(JobReport.failure(job.summary(), problem));
    return problem;
  }

  private void onStored(TrackedJob job) {
    RecentJobs jobs = recent(job.summary().tenant());
    if (job.key() != null && job.summary().session() != null) {
      jobs.remember(job);
    } else {
      jobs.remove(job);
    }
  }

  /** A job as it stands when it ends, or when {@code patience} runs out. */
  public JobReport find(String tenant, String id, Duration patience) {
    TrackedJob job = recent(tenant).find(id);
    if (job != null) {
      job.awaitEnd(patience);
      JobReport report = job.report();
      if (report.outcome() != null || !job.isStored()) {
        return report;
      }
    } else {
      durable.await(tenant, id, patience);
    }
    return store.report(tenant, id).orElseThrow(() -> missing(id));
  }

  /** Stops a job unless it has ended, and returns it as it then stands. */
  public JobSummary cancel(String tenant, String id) {
    TrackedJob job = recent(tenant).find(id);
    if (job != null) {
      JobSummary summary = job.summary();
      if (!job.isDurable() && summary.session() != null && !summary.state().hasEnded()) {
        throw Problem.invalid(
            "A session's job can be cancelled only if it was sent with 'Prefer: respond-async'."
                + " Delete the session to stop this one.");
      }
      job.cancellation().cancel();
    } else {
      durable.cancel(tenant, id);
    }
    try (JobReport report = find(tenant, id, CANCEL_PATIENCE)) {
      return report.summary();
    }
  }

  /** Cancels a job, and removes it with its result and its key. */
  public JobSummary forget(String tenant, String id) {
    JobSummary summary = cancel(tenant, id);
    if (!summary.state().hasEnded()) {
      throw Problem.busy("The job has been cancelled, but has not stopped yet.");
    }
    store.delete(tenant, id);
    TrackedJob job = recent(tenant).find(id);
    if (job != null) {
      recent(tenant).remove(job);
    }
    return summary;
  }

  /** Up to {@code limit} jobs whose ids sort before {@code before}, newest first. */
  public List<JobSummary> list(String tenant, String before, int limit) {
    NavigableMap<String, JobSummary> found = new TreeMap<>(Comparator.reverseOrder());
    recent(tenant).list(before, limit).forEach(job -> found.put(job.id(), job));
    store.list(tenant, before, limit).forEach(job -> found.putIfAbsent(job.id(), job));
    return found.values().stream().limit(limit).toList();
  }

  private Problem missing(String id) {
    return Problem.notFound(
        "There is no job '%s'. An asynchronous job is kept for %d s after its end."
            .formatted(id, limits.resultLifetime().toSeconds()));
  }

  /** Takes up no more of a cluster's jobs. */
  public void drain() {
    durable.drain();
  }

  /** Whether jobs run that the pool does not wait for when it drains. */
  public boolean isBusy() {
    return durable.isBusy();
  }

  /** Closes the pool. The asynchronous jobs that this cuts short run after the next start. */
  public void stop() {
    durable.stopRecordingFailures();
    pool.close();
    recent.values().forEach(RecentJobs::wakeWaiters);
  }

  @Override
  public void close() {
    durable.stopRecordingFailures();
    durable.close();
    recent.values().forEach(RecentJobs::close);
  }
}
