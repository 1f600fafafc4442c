package dev.caraway.executor.programs;

import static dev.caraway.executor.Jobs.onPocl;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.executor.ModuleCode;
import dev.caraway.executor.PoolSettings;
import dev.caraway.executor.Specializing;
import dev.caraway.executor.job.JobRequest;
import dev.caraway.executor.job.MemorySink;
import dev.caraway.executor.pool.DevicePool;
import dev.caraway.server.json.JobJson;
import dev.caraway.testing.RunCaches;
import dev.caraway.translator.cuda.CudaCompiler;
import dev.caraway.translator.cuda.CudaOptions;
import dev.caraway.translator.cuda.CudaSettings;
import dev.caraway.translator.cuda.SourceFile;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs jobs of one module, which they call {@code m}, on PoCL. */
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
    this(data, profile, Specializing.NEVER);
  }

  Jobs(Path data, String profile, Specializing specializing) {
    this(onPocl(data).profile(profile).specialize(specializing).build());
  }

  static Jobs overriding(Path data, List<String> overrides) {
    return new Jobs(onPocl(data).overrides(overrides).specialize(Specializing.NEVER).build());
  }

  private Jobs(PoolSettings settings) {
    pool = DevicePool.open(settings, new SimpleMeterRegistry());
  }

  /** The PTX of a file in the resource folder {@code programs}. */
  static String compile(String name) throws IOException {
    byte[] source = Files.readAllBytes(Path.of("src/test/resources/programs", name));
    return new CudaCompiler(CudaSettings.of(RunCaches.clang(), List.of()))
        .compile(List.of(new SourceFile(name, source)), CudaOptions.DEFAULT)
        .ptx();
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
