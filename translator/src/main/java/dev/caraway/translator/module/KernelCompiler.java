package dev.caraway.translator.module;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Launch;
import dev.caraway.translator.Reach;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.pipeline.Binding;
import dev.caraway.translator.pipeline.LaunchPattern;
import dev.caraway.translator.pipeline.Pass;
import dev.caraway.translator.pipeline.Pipeline;
import dev.caraway.translator.pipeline.Translation;
import dev.caraway.translator.pipeline.Variant;
import dev.caraway.translator.region.BlockShape;
import dev.caraway.translator.region.ThreadOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Picks the variant of a kernel that a launch needs, and translates each once. */
final class KernelCompiler implements Kernel {
  private final Binding binding;
  private final KernelSignature signature;
  private final Target target;
  private final Map<Variant, Translation> translations = new ConcurrentHashMap<>();

  private final Lock translating = new ReentrantLock();

  KernelCompiler(Binding binding) {
    this.binding = binding;
    signature = binding.signature();
    target = binding.target();
  }

  @Override
  public KernelProgram program() {
    return translate(ordinary()).program();
  }

  @Override
  public Reach reach() {
    return Pipeline.reach(binding, ordinary());
  }

  @Override
  public long estimatedHeapBytes() {
    return binding.size().heapBytes();
  }

  @Override
  public String printIr(String afterPass) {
    Pass last =
        Stream.of(Pass.values())
            .filter(pass -> pass.toString().equals(afterPass))
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException("no pass is named " + afterPass));
    return Pipeline.printAfter(last, binding, ordinary());
  }

  private Variant ordinary() {
    return Variant.general(
        shapeFor(Objects.requireNonNullElse(signature.requiredBlock(), Dim3.ONE)));
  }

  @Override
  public KernelProgram program(Launch launch) {
    return translate(variantFor(launch)).program();
  }

  @Override
  public @Nullable KernelProgram translated(Launch launch) {
    Variant variant = Variant.general(shapeFor(launch.block()));
    for (Translation known = translations.get(variant);
        known != null;
        known = translations.get(variant)) {
      variant = relax(variant, known, launch);
      if (variant == null) {
        return known.program();
      }
    }
    return null;
  }

  private Variant variantFor(Launch launch) {
    return adapt(Variant.general(shapeFor(launch.block())), launch, this::translate);
  }

  /** Gives up one assumption after another until the launch meets those that the code rests on. */
  private static Variant adapt(
      Variant first, Launch launch, Function<Variant, Translation> translator) {
    Variant variant = first;
    while (true) {
      Variant relaxed = relax(variant, translator.apply(variant), launch);
      if (relaxed == null) {
        return variant;
      }
      variant = relaxed;
    }
  }

  /** The variant to try next; null if the launch suits this one. */
  private static @Nullable Variant relax(Variant variant, Translation translation, Launch launch) {
    BlockShape shape = variant.shape();
    if (translation.reliesOnRows() && shape.rowsAreWarps() && launch.block().x() % 32 != 0) {
      return variant.with(shape.withRowsOfAnyWidth());
    } else if (!holdPointers(launch, translation.presumedPointers())) {
      return variant.withoutPresumedPointers();
    } else if (!translation.keepsSumsApart(launch)) {
      return variant.withoutQueuedTerms();
    } else if (!translation.reachesAllOf(launch)) {
      return variant.withLargeBuffers();
    }
    return launch.sharedBytes() > translation.dynamicSharedRoom()
        ? variant.withSharedSpilled()
        : null;
  }

  private static boolean holdPointers(Launch launch, Set<Integer> offsets) {
    for (int offset : offsets) {
      long value = launch.parameters().getLong(offset);
      int number = Pointers.allocation(value);
      boolean inHostRange = number < Pointers.FIRST_ALLOCATION;
      if (value < 0 || (inHostRange && launch.allocationSizes().applyAsLong(number) == 0)) {
        return false;
      }
    }
    return true;
  }

  private BlockShape shapeFor(Dim3 block) {
    Dim3 required = signature.requiredBlock();
    boolean rows = required == null || required.x() % 32 == 0;
    if (target.serialBlocks()) {
      return new BlockShape(0, signature.maxThreads(), rows, required);
    } else if (block.volume() <= target.maxWorkGroupSize()
        && block.fitsIn(target.maxWorkItemSizes())) {
      return new BlockShape(
          1, Math.min(signature.maxThreads(), target.maxWorkGroupSize()), rows, required);
    }
    int items = Math.min(target.maxWorkGroupSize(), target.maxWorkItemSizes().x());
    int threadsPerItem = (int) Math.max(2, (block.volume() + items - 1) / items);
    return new BlockShape(
        threadsPerItem, Math.min(signature.maxThreads(), threadsPerItem * items), rows, required);
  }

  private Translation translate(Variant variant) {
    Translation known = translations.get(variant);
    if (known != null) {
      return known;
    }
    // A lock of our own, because a thread that waits inside the map cannot be interrupted.
    try {
      translating.lockInterruptibly();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the translation was interrupted");
    }
    try {
      return translations.computeIfAbsent(variant, this::translateAfresh);
    } finally {
      translating.unlock();
    }
  }

  private Translation translateAfresh(Variant variant) {
    return Pipeline.translate(binding, variant);
  }

  @Override
  public Optional<Specialization> specialize(Launch earlier, Launch later) {
    if (!earlier.block().equals(later.block())) {
      return Optional.empty();
    }
    Variant general = variantFor(later);
    LaunchPattern pattern = LaunchPattern.commonTo(earlier, later, translate(general).program());
    Dim3 block = later.block();
    BlockShape shape =
        new BlockShape(
            general.shape().threadsPerItem(),
            (int) block.volume(),
            block.x() % 32 == 0,
            block,
            target.serialBlocks() ? ThreadOrder.WHOLE_BLOCK : ThreadOrder.ONE_BY_ONE);
    Map<Variant, Translation> tried = new HashMap<>();
    Function<Variant, Translation> translator =
        variant -> tried.computeIfAbsent(variant, this::translateAfresh);
    Variant exact = new Variant(shape, general.presumePointers(), false, true, true, pattern);
    Variant first = adapt(exact, later, translator);
    List<Variant> variants = new ArrayList<>(List.of(first));
    if (!translator.apply(first).program().slowToOptimise()) {
      for (ThreadOrder order : translator.apply(first).rivalOrders()) {
        variants.add(adapt(exact.with(shape.inOrder(order)), later, translator));
      }
    }
    Map<Variant, Translation> chosen = new LinkedHashMap<>();
    variants.forEach(variant -> chosen.put(variant, translator.apply(variant)));
    return Optional.of(new Specialized(block, pattern, chosen));
  }

  private record Specialized(Dim3 block, LaunchPattern pattern, Map<Variant, Translation> chosen)
      implements Specialization {
    @Override
    public List<KernelProgram> programs() {
      return chosen.values().stream().map(Translation::program).toList();
    }

    @Override
    public boolean accepts(Launch launch) {
      for (Map.Entry<Variant, Translation> one : chosen.entrySet()) {
        if (!launch.block().equals(block)
            || !pattern.matches(launch, one.getValue().program())
            || relax(one.getKey(), one.getValue(), launch) != null) {
          return false;
        }
      }
      return true;
    }
  }
}
