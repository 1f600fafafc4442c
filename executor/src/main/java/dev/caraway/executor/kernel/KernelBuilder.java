package dev.caraway.executor.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.caraway.cache.BlobCache;
import dev.caraway.executor.Cancellation;
import dev.caraway.executor.ModuleCode;
import dev.caraway.executor.Threads;
import dev.caraway.executor.wire.KernelEntry;
import dev.caraway.executor.wire.Load;
import dev.caraway.translator.KernelOptions;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.BiConsumer;

/**
 * Finds kernels in the cache, and builds the others together: a driver spends much of a small build
 * on starting its compiler. Each tenant has lanes of its own, so slow builds hold up no other.
 */
public final class KernelBuilder implements AutoCloseable {
  static final int LANES = Math.min(4, Runtime.getRuntime().availableProcessors());

  private static final int MAX_BATCH_KERNELS = 32;
  private static final int MIN_BATCH_KERNELS = 8;
  private static final int MAX_BATCH_CHARS = 512 * 1024;

  private final BlobCache cache;
  private final DriverCompiler compiler;
  private final BuildInterest interest = new BuildInterest();
  private final Map<String, ExecutorService> lanesByTenant = new ConcurrentHashMap<>();
  private final Map<String, ExecutorService> backgroundByOwner = new ConcurrentHashMap<>();

  /** What kernels must have in common to share a program. */
  private record Family(ModuleCode module, KernelOptions options, int limit, String buildOptions) {}

  public KernelBuilder(BlobCache cache, DriverCompiler compiler) {
    this.cache = cache;
    this.compiler = compiler;
  }

  /** Builds that someone waits for, until it is closed. Those that nobody waits for are stopped. */
  public final class Order implements AutoCloseable {
    private final List<String> keys;
    private final Map<Executable, CompletableFuture<BlobCache.Source>> builds;

    private Order(Collection<Executable> wanted, Executor lanes) {
      keys = wanted.stream().map(Executable::key).toList();
      interest.add(keys);
      builds = build(wanted, lanes);
    }

    /** Each future tells where its kernel came from. */
    public Map<Executable, CompletableFuture<BlobCache.Source>> builds() {
      return builds;
    }

    /** Fails the futures at once. Any thread may call it. */
    public void abandon() {
      builds.values().forEach(build -> build.completeExceptionally(Cancellation.failure()));
    }

    @Override
    public void close() {
      interest.remove(keys);
    }
  }

  /** Makes kernels {@link Executable#built}. */
  public Order build(Collection<Executable> wanted, String tenant) {
    return new Order(
        wanted, lanesByTenant.computeIfAbsent(tenant, t -> Threads.lanes("build", LANES)));
  }

  /** Like {@link #build}, but one batch at a time for each owner, and it waits. */
  public void buildAhead(
      List<Executable> wanted, String owner, BiConsumer<Executable, Throwable> onFailure) {
    Executor background =
        backgroundByOwner.computeIfAbsent(owner, any -> Threads.lanes("background-build", 1));
    for (List<Executable> batch : batches(wanted, 1)) {
      try (Order order = new Order(batch, background)) {
        order.builds.forEach(
            (executable, built) -> {
              try {
                built.join();
              } catch (CompletionException failure) {
                onFailure.accept(executable, failure);
              }
            });
      }
    }
  }

  public boolean isCached(Executable executable) {
    return cache.getIfPresent(executable.key()).isPresent();
  }

  /** What loads built kernels that share a binary; nothing if that has left the cache. */
  public Optional<Load> load(List<Executable> kernels, String binaryKey) {
    Executable first = kernels.get(0);
    List<KernelEntry> entries = kernels.stream().map(k -> KernelEntry.of(k.program())).toList();
    if (binaryKey.isEmpty()) {
      ByteBuffer source = ByteBuffer.wrap(first.source().getBytes(UTF_8));
      return Optional.of(
          new Load(false, source, compiler.options(first), entries, compiler.needsWarmUp()));
    }
    return cache
        .getIfPresent(binaryKey)
        .map(
            binary ->
                new Load(
                    true,
                    binary.value(),
                    compiler.options(first),
                    entries,
                    compiler.needsWarmUp()));
  }

  public Duration loadTimeout() {
    return compiler.timeout();
  }

  /** Forgets a build whose binary is missing or that the driver would not load. */
  public void discard(Executable executable, String binaryKey) {
    BuiltKernel built = executable.built();
    if (built != null && built.binaryKey().equals(binaryKey)) {
      cache.invalidate(executable.key());
      executable.setBuilt(null);
    }
    if (!binaryKey.isEmpty()) {
      cache.invalidate(binaryKey);
    }
  }

  /** Stops using a kernel's binary, because the driver will not load even a new one. */
  public void useSource(Executable executable, int workGroupLimit) {
    executable.setBuilt(new BuiltKernel("", workGroupLimit));
  }

  @Override
  public void close() {
    backgroundByOwner.values().forEach(ExecutorService::shutdown);
    lanesByTenant.values().forEach(ExecutorService::shutdown);
  }

  private Map<Executable, CompletableFuture<BlobCache.Source>> build(
      Collection<Executable> wanted, Executor lanes) {
    Map<String, Executable> byKey = new LinkedHashMap<>();
    wanted.forEach(executable -> byKey.put(executable.key(), executable));
    Map<String, CompletableFuture<BlobCache.Entry>> entries =
        cache.getAll(byKey.keySet(), keys -> start(keys.stream().map(byKey::get).toList(), lanes));
    Map<Executable, CompletableFuture<BlobCache.Source>> sources = new LinkedHashMap<>();
    for (Executable executable : wanted) {
      sources.put(
          executable,
          requireNonNull(entries.get(executable.key()))
              .thenApply(
                  entry -> {
                    executable.setBuilt(BuiltKernel.decode(entry.value()));
                    return entry.source();
                  }));
    }
    return sources;
  }

  private Map<String, CompletableFuture<ByteBuffer>> start(
      List<Executable> missing, Executor lanes) {
    Map<String, CompletableFuture<ByteBuffer>> entries = new HashMap<>();
    missing.forEach(executable -> entries.put(executable.key(), new CompletableFuture<>()));
    for (List<Executable> batch : batches(missing, LANES)) {
      lanes.execute(() -> compile(batch, entries));
    }
    return entries;
  }

  private void compile(List<Executable> batch, Map<String, CompletableFuture<ByteBuffer>> entries) {
    Cancellation unwanted = interest.begin(batch.stream().map(Executable::key).toList());
    try {
      DriverCompiler.Output output = compiler.build(batch, unwanted);
      String binaryKey = "";
      if (output.binary().hasRemaining()) {
        // Unique, so that a stale entry can never lead to a later binary.
        binaryKey = BlobCache.key("binary", UUID.randomUUID().toString());
        cache.put(binaryKey, output.binary());
      }
      for (int i = 0; i < batch.size(); i++) {
        requireNonNull(entries.get(batch.get(i).key()))
            .complete(new BuiltKernel(binaryKey, output.workGroupLimits().get(i)).encode());
      }
    } catch (RuntimeException | OutOfMemoryError failure) {
      if (batch.size() == 1) {
        requireNonNull(entries.get(batch.get(0).key())).completeExceptionally(failure);
      } else {
        batch.forEach(executable -> compile(List.of(executable), entries));
      }
    } finally {
      interest.end(unwanted);
    }
  }

  private static List<List<Executable>> batches(List<Executable> kernels, int lanes) {
    int share = (kernels.size() + lanes - 1) / lanes;
    int most = Math.min(MAX_BATCH_KERNELS, Math.max(MIN_BATCH_KERNELS, share));
    List<List<Executable>> batches = new ArrayList<>();
    Map<Family, List<Executable>> open = new HashMap<>();
    for (Executable kernel : kernels) {
      BoundKernel owner = kernel.owner();
      Family family =
          new Family(
              owner.module().code(),
              owner.options(),
              kernel.translatedForLimit(),
              kernel.buildOptions());
      List<Executable> batch = open.get(family);
      if (batch == null || batch.size() == most || !canJoin(kernel, batch)) {
        batch = new ArrayList<>();
        batches.add(batch);
        open.put(family, batch);
      }
      batch.add(kernel);
    }
    return batches;
  }

  private static boolean canJoin(Executable kernel, List<Executable> batch) {
    int chars = kernel.program().kernel().length();
    for (Executable member : batch) {
      if (member.isSubstituted() || member.program().entry().equals(kernel.program().entry())) {
        return false;
      }
      chars += member.program().kernel().length();
    }
    return chars <= MAX_BATCH_CHARS && !kernel.isSubstituted();
  }
}
