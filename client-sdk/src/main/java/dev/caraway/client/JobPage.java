package dev.caraway.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some of the server's recent jobs, newest first.
 *
 * @param jobs the jobs
 * @param next the cursor of the next page, or null after the last
 */
public record JobPage(List<Entry> jobs, @Nullable String next) {
  /**
   * One job. {@link CarawayClient#job} gives its result.
   *
   * @param id its id
   * @param state how far it has come
   * @param deviceId null until it has a device
   */
  public record Entry(String id, JobState state, @Nullable String deviceId) {}

  static JobPage read(JsonNode json) {
    return new JobPage(
        Json.list(
            json.path("jobs"),
            job ->
                new Entry(
                    job.path("id").asText(), JobState.read(job), job.path("device").textValue())),
        json.path("next").textValue());
  }
}
