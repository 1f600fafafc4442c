package dev.caraway.server.module;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.caraway.executor.DevicePool;
import dev.caraway.executor.ModuleCode;
import dev.caraway.executor.job.Job;
import dev.caraway.server.support.Problem;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;

/** Each tenant's modules: compiled on upload, stored, and kept at hand while jobs use them. */
public final class Modules {
  private static final int WAITING_COMPILES_PER_TENANT = 64;

  private final ModuleCompiler compiler;
  private final ModuleStore store;
  private final DevicePool pool;
  private final CompileQueue queue;
  private final MeterRegistry metrics;
  private final Cache<Key, ModuleCode> inUse =
      Caffeine.newBuilder()
          .maximumWeight(Runtime.getRuntime().maxMemory() / 16)
          .weigher((Key key, ModuleCode code) -> code.ptx().length())
          .executor(Runnable::run)
          .build();

  private record Key(String tenant, String id) {}

  public Modules(
      ModuleCompiler compiler,
      ModuleStore store,
      DevicePool pool,
      int compiles,
      MeterRegistry metrics) {
    this.compiler = compiler;
    this.store = store;
    this.pool = pool;
    this.queue = new CompileQueue(compiles, WAITING_COMPILES_PER_TENANT);
    this.metrics = metrics;
    store.onDeletedElsewhere((tenant, id) -> inUse.invalidate(new Key(tenant, id)));
  }

  /** Returns the module's description. What the tenant already has is not compiled again. */
  public ObjectNode upload(String tenant, ModuleUpload upload) {
    String id = upload.id();
    Supplier<ObjectNode> compileOnce =
        () -> store.description(tenant, id).orElseGet(() -> compile(tenant, upload));
    ObjectNode description =
        store.description(tenant, id).orElseGet(() -> queue.run(tenant, id, compileOnce));
    if (upload.prebuild()) {
      var unused = pool.prebuild(tenant, code(tenant, id));
    }
    return description;
  }

  private ObjectNode compile(String tenant, ModuleUpload upload) {
    Timer.Sample started = Timer.start(metrics);
    String outcome = "refused";
    CompiledModule module;
    try {
      module = compiler.compile(upload);
      outcome = module.language().name().toLowerCase(Locale.ROOT);
    } finally {
      started.stop(metrics.timer("caraway.compile", "outcome", outcome));
    }
    ObjectNode description = module.describe();
    store.put(tenant, module.code(), description);
    return description;
  }

  public ModuleCode code(String tenant, String id) {
    return requireNonNull(
        inUse.get(
            new Key(tenant, id), key -> store.code(tenant, id).orElseThrow(() -> missing(id))));
  }

  /** The code of every module that a job names. */
  public Map<String, ModuleCode> codeFor(String tenant, Job job) {
    Map<String, ModuleCode> found = new HashMap<>();
    job.moduleIds().forEach(id -> found.put(id, code(tenant, id)));
    return found;
  }

  public ObjectNode describe(String tenant, String id) {
    return store.description(tenant, id).orElseThrow(() -> missing(id));
  }

  public List<ModuleStore.Entry> list(String tenant, String after, int limit) {
    return store.list(tenant, after, limit);
  }

  public void delete(String tenant, String id) {
    boolean deleted = store.delete(tenant, id);
    inUse.invalidate(new Key(tenant, id));
    if (!deleted) {
      throw missing(id);
    }
  }

  private static Problem missing(String id) {
    return Problem.notFound("There is no module '" + id + "'. Upload it with POST /v1/modules.");
  }
}
