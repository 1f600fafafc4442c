package dev.caraway.executor;

import static java.util.Objects.requireNonNullElse;

import dev.caraway.executor.job.BufferSpec;
import dev.caraway.executor.job.Job;
import java.util.Map;
import java.util.Optional;

/**
 * A job with everything that it refers to.
 *
 * @param tenant whose job it is; any one name will do where there are no tenants
 * @param modules the code of each of {@link Job#moduleIds}, by id
 * @param parts the content of each of {@link Job#partNames}
 */
public record JobRequest(
    String tenant,
    Job job,
    Map<String, ModuleCode> modules,
    Map<String, BufferSource> parts,
    BufferSink outputs) {

  public JobRequest {
    modules = Map.copyOf(modules);
    parts = Map.copyOf(parts);
    for (Map.Entry<String, BufferSpec> buffer : job.buffers().entrySet()) {
      if (buffer.getValue().content() instanceof BufferSpec.Part part) {
        BufferSource source = parts.get(part.name());
        if (source == null) {
          throw ExecutorException.invalid(
              "Buffer '%s' names the part '%s', which was not sent."
                  .formatted(buffer.getKey(), part.name()));
        }
        buffer.getValue().type().requireWholeElements(source.size(), "Part '" + part.name() + "'");
      }
    }
  }

  public ModuleCode module(String id) {
    ModuleCode code = modules.get(id);
    if (code == null) {
      throw new ExecutorException(ErrorCode.NOT_FOUND, "There is no module " + id + ".");
    }
    return code;
  }

  /** What a buffer starts with; empty for zeros. */
  public Optional<BufferSource> source(BufferSpec buffer) {
    if (buffer.content() instanceof BufferSpec.Part part) {
      return Optional.ofNullable(parts.get(part.name()));
    }
    return buffer.content() instanceof BufferSpec.Inline inline
        ? Optional.of(new BufferSources.Bytes(inline.bytes()))
        : Optional.empty();
  }

  public long bytes(BufferSpec buffer) {
    return buffer.content() instanceof BufferSpec.Zeros zeros
        ? zeros.count() * buffer.type().bytes()
        : source(buffer).orElseThrow().size();
  }

  /** The device memory that the job's buffers and heap take. */
  public long memoryBytes() {
    long total = requireNonNullElse(job.options().heapBytes(), 0L);
    for (BufferSpec buffer : job.buffers().values()) {
      total += bytes(buffer);
    }
    return total;
  }

  public JobRequest withOutputs(BufferSink sink) {
    return new JobRequest(tenant, job, modules, parts, sink);
  }
}
