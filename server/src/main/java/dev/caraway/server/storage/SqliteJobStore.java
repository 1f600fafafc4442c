package dev.caraway.server.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.caraway.executor.BufferSource;
import dev.caraway.executor.job.ElementType;
import dev.caraway.executor.job.JobOptions;
import dev.caraway.server.job.JobInput;
import dev.caraway.server.job.JobReport;
import dev.caraway.server.job.JobStore;
import dev.caraway.server.job.JobSummary;
import dev.caraway.server.support.Json;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Asynchronous jobs in the database. */
public final class SqliteJobStore implements JobStore {
  /** About what a job's row and index entries take. */
  private static final int ROW_BYTES = 512;

  private static final int EXPIRY_BATCH = 256;

  private final Database database;
  private final long quotaBytes;

  public SqliteJobStore(Database database, long quotaBytes) {
    this.database = database;
    this.quotaBytes = quotaBytes;
  }

  @Override
  public void add(JobSummary job, @Nullable String key, JobInput input, long outputBytes) {
    ObjectNode manifest = Json.object();
    ArrayNode parts = manifest.putArray("parts");
    input
        .parts()
        .forEach((name, part) -> parts.addObject().put("name", name).put("bytes", part.size()));
    long bytes = ROW_BYTES + input.bytes() + outputBytes;
    database.write(
        sql -> {
          Database.requireQuota(sql, job.tenant(), bytes, quotaBytes);
          sql.update(
              """
              INSERT INTO jobs (id, tenant, session, idempotency_key, bytes, summary, manifest, document)
              VALUES (?, ?, ?, ?, ?, ?, ?, ?)
              """,
              job.id(),
              job.tenant(),
              requireNonNullElse(job.session(), ""),
              key,
              bytes,
              Json.bytes(job.toJson()),
              Json.bytes(manifest),
              input.json().getBytes(UTF_8));
          StoredBytes.insert(sql, job.id(), false, List.copyOf(input.parts().values()));
          return true;
        });
  }

  @Override
  public JobInput input(String id) {
    Sql.Row<JobInput> reader =
        row -> {
          Map<String, BufferSource> parts = new LinkedHashMap<>();
          for (JsonNode part : Json.readObject(row.getBytes(1)).path("parts")) {
            long bytes = part.path("bytes").asLong();
            parts.put(
                part.path("name").asText(),
                new StoredBytes(database, id, false, parts.size(), bytes));
          }
          return new JobInput(new String(row.getBytes(2), UTF_8), parts);
        };
    String query = "SELECT manifest, document FROM jobs WHERE id = ? AND finished IS NULL";
    return database.read(sql -> sql.first(query, reader, id)).orElseThrow();
  }

  @Override
  public void finish(JobReport report) {
    JobSummary job = report.summary();
    ObjectNode manifest = Json.object().put("encoding", report.encoding().name());
    ArrayNode outputs = manifest.putArray("outputs");
    for (JobReport.Output output : report.outputs()) {
      outputs
          .addObject()
          .put("name", output.name())
          .put("type", output.type().label())
          .put("bytes", output.content().size());
    }
    database.write(
        sql -> {
          int changed =
              sql.update(
                  """
                  UPDATE jobs SET finished = ?, bytes = ?, summary = ?, manifest = ?, document = ?
                  WHERE id = ? AND finished IS NULL
                  """,
                  requireNonNull(job.finished()).toEpochMilli(),
                  ROW_BYTES + report.bytes(),
                  Json.bytes(job.toJson()),
                  Json.bytes(manifest),
                  requireNonNull(report.outcome()).getBytes(UTF_8),
                  job.id());
          if (changed > 0) {
            sql.update("DELETE FROM pieces WHERE job = ?", job.id());
            StoredBytes.insert(
                sql,
                job.id(),
                true,
                report.outputs().stream().map(JobReport.Output::content).toList());
          }
          return changed;
        });
  }

  @Override
  public Optional<JobReport> report(String tenant, String id) {
    String query =
        "SELECT tenant, summary, manifest, document FROM jobs WHERE tenant = ? AND id = ?";
    return database.read(sql -> sql.first(query, this::toReport, tenant, id));
  }

  private JobReport toReport(ResultSet row) throws SQLException {
    JobSummary job = toSummary(row);
    if (!job.state().hasEnded()) {
      return JobReport.of(job);
    }
    ObjectNode manifest = Json.readObject(row.getBytes("manifest"));
    List<JobReport.Output> outputs = new ArrayList<>();
    for (JsonNode output : manifest.path("outputs")) {
      outputs.add(
          new JobReport.Output(
              output.path("name").asText(),
              ElementType.of(output.path("type").asText()),
              new StoredBytes(
                  database, job.id(), true, outputs.size(), output.path("bytes").asLong())));
    }
    JobOptions.Encoding encoding = JobOptions.Encoding.valueOf(manifest.path("encoding").asText());
    return new JobReport(job, new String(row.getBytes("document"), UTF_8), encoding, outputs, null);
  }

  private static JobSummary toSummary(ResultSet row) throws SQLException {
    return JobSummary.fromJson(row.getString("tenant"), Json.readObject(row.getBytes("summary")));
  }

  @Override
  public Optional<String> findByKey(String tenant, @Nullable String session, String key) {
    String query = "SELECT id FROM jobs WHERE tenant = ? AND session = ? AND idempotency_key = ?";
    String scope = requireNonNullElse(session, "");
    return database.read(sql -> sql.first(query, row -> row.getString(1), tenant, scope, key));
  }

  @Override
  public List<JobSummary> list(String tenant, String before, int limit) {
    String query =
        "SELECT tenant, summary FROM jobs WHERE tenant = ? AND id < ? ORDER BY id DESC LIMIT ?";
    return database.read(sql -> sql.all(query, SqliteJobStore::toSummary, tenant, before, limit));
  }

  @Override
  public List<JobSummary> unfinished() {
    String query = "SELECT tenant, summary FROM jobs WHERE finished IS NULL ORDER BY id";
    return database.read(sql -> sql.all(query, SqliteJobStore::toSummary));
  }

  @Override
  public void delete(String tenant, String id) {
    database.write(sql -> sql.update("DELETE FROM jobs WHERE tenant = ? AND id = ?", tenant, id));
  }

  /** Works in batches, so that new jobs never wait long for the writer. */
  @Override
  public void expire(Instant endedBefore) {
    String batch = "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE finished < ? LIMIT ?)";
    int deleted;
    do {
      deleted = database.write(sql -> sql.update(batch, endedBefore.toEpochMilli(), EXPIRY_BATCH));
    } while (deleted == EXPIRY_BATCH);
    database.shrink();
  }
}
