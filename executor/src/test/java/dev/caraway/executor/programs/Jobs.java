package dev.caraway.executor.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.executor.DevicePool;
import dev.caraway.executor.JobRequest;
import dev.caraway.executor.MemorySink;
import dev.caraway.executor.ModuleCode;
import dev.caraway.executor.PoolSettings;
import dev.caraway.executor.job.JobJson;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.Map;

/** Runs jobs of one module, which they call {@code m}, on this host's device. */
final class Jobs implements AutoCloseable {
  record Outcome(String stdout, Map<String, MemorySink.Output> outputs) {
    int[] words(String buffer) {
      IntBuffer content = outputs.get(buffer).content().asIntBuffer();
      int[] words = new int[content.remaining()];
      content.get(words);
      return words;
    }
  }

  private final DevicePool pool;

  Jobs(Path data, String profile) {
    pool =
        DevicePool.open(
            PoolSettings.builder(data).profile(profile).build(), new SimpleMeterRegistry());
  }

  Outcome run(String name, String ptx, String job) {
    MemorySink sink = new MemorySink(1 << 24);
    Map<String, ModuleCode> modules = Map.of("m", new ModuleCode(name, name, ptx));
    String stdout =
        pool.run(
                new JobRequest(
                    "test", JobJson.readJob(job.getBytes(UTF_8)), modules, Map.of(), sink))
            .stdout();
    return new Outcome(stdout, sink.outputs());
  }

  @Override
  public void close() {
    pool.close();
  }
}
