package dev.caraway.server.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.executor.BufferSource;
import dev.caraway.executor.JobRequest;
import dev.caraway.executor.job.BufferSpec;
import dev.caraway.executor.job.Job;
import dev.caraway.executor.job.JobJson;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A job in the form that is stored.
 *
 * @param json the job, all of whose data is in parts, so that none is on the heap while it waits
 */
public record JobInput(String json, Map<String, BufferSource> parts) {

  static JobInput of(JobRequest request) {
    Job job = request.job();
    Map<String, BufferSpec> buffers = new LinkedHashMap<>();
    Map<String, BufferSource> parts = new LinkedHashMap<>();
    for (Map.Entry<String, BufferSpec> entry : job.buffers().entrySet()) {
      BufferSpec buffer = entry.getValue();
      Optional<BufferSource> source = request.source(buffer);
      if (source.isPresent()) {
        String name =
            buffer.content() instanceof BufferSpec.Part part
                ? "part:" + part.name()
                : "inline:" + parts.size();
        parts.put(name, source.get());
        buffer = new BufferSpec(buffer.type(), new BufferSpec.Part(name), buffer.temporary());
      }
      buffers.put(entry.getKey(), buffer);
    }
    Job bare =
        new Job(job.module(), job.placement(), buffers, job.steps(), job.outputs(), job.options());
    return new JobInput(new String(JobJson.writeJob(bare), UTF_8), parts);
  }

  Job job() {
    return JobJson.readJob(json.getBytes(UTF_8));
  }

  public long bytes() {
    return json.length() + parts.values().stream().mapToLong(BufferSource::size).sum();
  }
}
