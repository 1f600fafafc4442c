package dev.caraway.client;

import com.fasterxml.jackson.databind.JsonNode;

/** How far a job has come. */
public enum JobState {
  QUEUED,
  RUNNING,
  SUCCEEDED,
  FAILED,
  CANCELLED;

  static JobState read(JsonNode job) {
    return Json.constant(JobState.class, job.path("state"))
        .orElseThrow(() -> CarawayException.badReply("it has no known job state", null));
  }
}
