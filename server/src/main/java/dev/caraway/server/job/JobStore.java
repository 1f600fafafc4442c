package dev.caraway.server.job;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps asynchronous jobs. A call that returns has lasted; it survives a crash. */
public interface JobStore {
  /** Stores a new job, and sets aside {@code outputBytes} of its tenant's quota for its outputs. */
  void add(JobSummary job, @Nullable String key, JobInput input, long outputBytes);

  /** What an unfinished job runs. Its parts can be read until the job is finished. */
  JobInput input(String id);

  /** Replaces a job's input with its end, unless it has one already. */
  void finish(JobReport report);

  Optional<JobReport> report(String tenant, String id);

  /** The id of the job that was added with a key, in a session or outside any. */
  Optional<String> findByKey(String tenant, @Nullable String session, String key);

  /**
   * Up to {@code limit} of the tenant's jobs whose ids sort before {@code before}, newest first.
   */
  List<JobSummary> list(String tenant, String before, int limit);

  /** The jobs to run after a start, oldest first. */
  List<JobSummary> unfinished();

  void delete(String tenant, String id);

  /** Deletes the jobs that ended before a time. */
  void expire(Instant endedBefore);
}
