package dev.caraway.server.job;

import dev.caraway.executor.BufferSource;
import dev.caraway.executor.JobRequest;
import dev.caraway.executor.job.BufferSpec;
import dev.caraway.executor.job.Job;
import dev.caraway.executor.job.JobJson;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A job in the form that is stored.
 *
 * @param json the job, all of whose data is in parts, so that none is on the heap while it waits
 */
public record JobInput(ByteBuffer json, Map<String, BufferSource> parts) {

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
    return new JobInput(ByteBuffer.wrap(JobJson.writeJob(bare)), parts);
  }

  Job job() {
    return JobJson.readJob(json.array());
  }

  public long bytes() {
    return json.remaining() + parts.values().stream().mapToLong(BufferSource::size).sum();
  }
}
