package dev.caraway.translator.pipeline;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Reach;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.GridState;
import dev.caraway.translator.abi.TermQueues;
import dev.caraway.translator.analysis.Origins;
import dev.caraway.translator.analysis.ReachedMemory;
import dev.caraway.translator.analysis.UnobservedSums;
import dev.caraway.translator.backend.BackEnd;
import dev.caraway.translator.backend.ChooseForms;
import dev.caraway.translator.backend.HardwareSync;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.Verifier;
import dev.caraway.translator.library.RuntimeLibrary;
import dev.caraway.translator.lower.Linker;
import dev.caraway.translator.pass.ArgumentBudget;
import dev.caraway.translator.pass.ClearSharedMemory;
import dev.caraway.translator.pass.ExpandAtomics;
import dev.caraway.translator.pass.FindGridSyncs;
import dev.caraway.translator.pass.FixLaunch;
import dev.caraway.translator.pass.FoldByRange;
import dev.caraway.translator.pass.FuseMultiplyAdd;
import dev.caraway.translator.pass.GuardSharedVariables;
import dev.caraway.translator.pass.HideMathArguments;
import dev.caraway.translator.pass.HoistLoads;
import dev.caraway.translator.pass.HoistLookups;
import dev.caraway.translator.pass.KeepWarpsInStep;
import dev.caraway.translator.pass.MemoryLayout;
import dev.caraway.translator.pass.NarrowOffsets;
import dev.caraway.translator.pass.PassByValue;
import dev.caraway.translator.pass.PassImages;
import dev.caraway.translator.pass.PromoteVariables;
import dev.caraway.translator.pass.QueueTerms;
import dev.caraway.translator.pass.ReportFaults;
import dev.caraway.translator.pass.ResolvePointers;
import dev.caraway.translator.pass.ShareThroughAtomics;
import dev.caraway.translator.pass.Simplify;
import dev.caraway.translator.pass.SplitVectors;
import dev.caraway.translator.pass.StartLoadsEarly;
import dev.caraway.translator.pass.TabulateDoubles;
import dev.caraway.translator.pass.YieldWhilePolling;
import dev.caraway.translator.region.BlockShape;
import dev.caraway.translator.region.CheckSubGroups;
import dev.caraway.translator.region.CountFinished;
import dev.caraway.translator.region.GatherSums;
import dev.caraway.translator.region.GuardEntry;
import dev.caraway.translator.region.MapThreads;
import dev.caraway.translator.region.ResolveCoordinates;
import dev.caraway.translator.region.ShortenExchanges;
import dev.caraway.translator.region.SplitIntoPhases;
import dev.caraway.translator.region.SpreadLoops;
import dev.caraway.translator.region.StopAtGridSyncs;
import dev.caraway.translator.region.SyncInHardware;
import dev.caraway.translator.region.ThreadOrder;
import dev.caraway.translator.region.UseSubGroups;
import dev.caraway.translator.region.Workspace;
import dev.caraway.translator.roll.RollUp;
import dev.caraway.translator.roll.UndoUnrolling;
import dev.caraway.translator.roll.UnrollShortLoops;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One translation under way. For each {@link Pass} it has a step, which decides whether the pass is
 * needed, gives it its inputs, and keeps what later passes need of its findings.
 */
final class Steps {
  /** What the passes leave for the {@link ProgramWriter}. */
  record Outcome(
      Binding binding,
      Variant variant,
      MapThreads.Mapping mapping,
      ReportFaults faults,
      Set<Integer> presumedPointers,
      YieldWhilePolling.Polling polling,
      GridState gridState,
      TermQueues termQueues,
      Set<Anchor> rivalsOfSums,
      Set<Anchor> smallBuffers,
      Set<ThreadOrder> rivalOrders,
      boolean emulatesAtomics,
      boolean inPhases) {}

  private final Binding binding;
  private final Variant variant;
  private final Target target;
  private final KernelOptions options;
  private final BlockShape shape;
  private final BackEnd backEnd;
  private final ArgumentBudget arguments;
  private final ReportFaults faults = new ReportFaults();

  private Graph graph;
  private boolean applied;
  private @Nullable MemoryLayout layout;
  private Set<Integer> presumedPointers = Set.of();
  private YieldWhilePolling.Polling polling = new YieldWhilePolling.Polling(false, false);
  private GridState gridState = GridState.NONE;
  private TermQueues termQueues = TermQueues.NONE;
  private Set<Anchor> rivalsOfSums = Set.of();
  private Set<Anchor> smallBuffers = Set.of();
  private Set<ThreadOrder> rivalOrders = Set.of();
  private int localGranule;
  private boolean emulatesAtomics;
  private boolean waitsInHardware;
  private boolean hardwareDeclined;
  private @Nullable Workspace hardwareWorkspace;
  private boolean returnsFreely;
  private MapThreads.@Nullable Mapping mapping;
  private boolean inPhases;

  Steps(Binding binding, Variant variant) {
    this.binding = binding;
    this.variant = variant;
    target = binding.target();
    options = binding.options();
    shape = variant.shape();
    backEnd = BackEnd.of(target);
    arguments = new ArgumentBudget(target);
    graph = new Graph(binding.function().position());
  }

  /** Returns the graph after the pass, or empty if the pass did not apply. */
  Optional<Graph> take(Pass pass) {
    applied = true;
    pass.step.accept(this);
    return applied ? Optional.of(graph) : Optional.empty();
  }

  /** Wraps a step's condition, so that a graph that no pass touched is not verified again. */
  private boolean applies(boolean condition) {
    applied = condition;
    return condition;
  }

  Graph graph() {
    return graph;
  }

  /** Whether the kernel must be translated again, with the portable back end. */
  boolean hardwareDeclined() {
    return hardwareDeclined;
  }

  Outcome outcome() {
    return new Outcome(
        binding,
        variant,
        requireNonNull(mapping),
        faults,
        presumedPointers,
        polling,
        gridState,
        termQueues,
        rivalsOfSums,
        smallBuffers,
        rivalOrders,
        emulatesAtomics,
        inPhases);
  }

  void lower() {
    graph =
        Linker.link(
            binding.syntax(),
            binding.data(),
            binding.signature(),
            target,
            backEnd.passThrough(),
            options,
            binding.budget());
  }

  void rollUp() {
    // NVIDIA's compiler is quick, and makes the most of what nvcc unrolled for it.
    if (applies(backEnd.hardwareSync().isEmpty() && RollUp.run(graph))) {
      simplify();
    }
  }

  void chooseForms() {
    if (applies(graph.contains(value -> Pass.CHOOSE_FORMS.removes.contains(value.op())))) {
      boolean inMemory = backEnd.hardwareSync().isEmpty();
      ChooseForms.run(graph, backEnd, inMemory ? Workspace.wordsToShare(needs(), shape) : 0);
    }
  }

  /** Also ends the passes that leave variables, or much to fold. */
  void simplify() {
    PromoteVariables.run(graph);
    if (Pipeline.VERIFIES) {
      // Simplifying could hide what the pass before it broke.
      Verifier.verify(graph, Set.of());
    }
    Simplify.run(graph);
  }

  void findGridSyncs() {
    if (applies(FindGridSyncs.run(graph))) {
      simplify();
    }
  }

  void guardSharedVariables() {
    if (applies(options.checked())) {
      GuardSharedVariables.run(graph);
    }
  }

  void layOutMemory() {
    layout = MemoryLayout.assign(graph);
  }

  void passParameters() {
    PassByValue.parameters(graph, binding.signature().parameterBytes(), arguments);
    fixLaunch();
    simplify();
  }

  /** Ends the translation, with what the simplified graph says of the memory that it touches. */
  Reach reach() {
    PassByValue.parameters(graph, binding.signature().parameterBytes(), ArgumentBudget.unlimited());
    simplify();
    return ReachedMemory.of(graph, new Origins(graph, declaredPointers(), true));
  }

  void passImages() {
    if (applies(graph.contains(PassImages::asksForImage))) {
      PassImages.run(graph, arguments);
      simplify();
    }
  }

  void passConstants() {
    if (applies(!target.serialBlocks() && binding.data().constantBytes() > 0)) {
      PassByValue.constants(graph, binding.data().constantBytes(), arguments);
    }
  }

  void fuseMultiplyAdd() {
    FuseMultiplyAdd.run(graph, target);
  }

  void resolvePointers() {
    Origins origins = new Origins(graph, declaredPointers(), variant.presumePointers());
    presumedPointers =
        ResolvePointers.run(
            graph,
            origins,
            requireNonNull(layout),
            arguments,
            options.checked() ? knownExtents() : null);
    fixLaunch();
    simplify();
  }

  void foldByRange() {
    // A loop that is gone after one round leaves ranges that decide more in the next.
    // Only ranges show that a signed threadIdx.x / 32 is the same in a warp.
    boolean once = options.checked() || UseSubGroups.mayApply(graph);
    int rounds = shape.exact() != null ? 2 : once ? 1 : 0;
    if (!applies(rounds > 0)) {
      return;
    }
    for (int round = 0; round < rounds; round++) {
      FoldByRange.run(graph, geometry());
      simplify();
    }
  }

  void yieldWhilePolling() {
    polling = YieldWhilePolling.run(graph);
  }

  void keepWarpsInStep() {
    if (applies(backEnd.hardwareSync().isEmpty())) {
      KeepWarpsInStep.run(graph);
    }
  }

  void clearSharedMemory() {
    if (applies(options.clearShared())) {
      ClearSharedMemory.run(graph, requireNonNull(layout));
    }
  }

  void stopAtGridSyncs() {
    if (applies(graph.contains(value -> value.op() == Op.GRID_SYNC))) {
      gridState = StopAtGridSyncs.run(graph, shape, requireNonNull(layout));
      simplify();
    }
  }

  void shareThroughAtomics() {
    if (applies(target.deviceFence() == Target.DeviceFence.ATOMICS)) {
      ShareThroughAtomics.run(graph);
    }
  }

  void gatherSums() {
    if (applies(
        !target.serialBlocks()
            && !backEnd.hasPtxAtomics()
            && GatherSums.run(graph, shape, type -> QueueTerms.serves(type, target)))) {
      simplify();
    }
  }

  void queueTerms() {
    // A CPU has few threads to compete, and a driver that cuts loops short would lose terms.
    boolean suits =
        variant.queuesTerms()
            && !target.serialBlocks()
            && !target.has(Target.Quirk.LOOP_LIMIT)
            && !backEnd.hasPtxAtomics()
            && !polling.otherBlocks()
            && !polling.atBarriers();
    Optional<UnobservedSums> sums =
        suits
            ? UnobservedSums.of(graph, type -> QueueTerms.serves(type, target))
            : Optional.empty();
    if (applies(sums.isPresent())) {
      termQueues = QueueTerms.run(graph, sums.get(), target);
      rivalsOfSums = sums.get().rivals();
    }
  }

  void expandAtomics() {
    emulatesAtomics = ExpandAtomics.run(graph, target, this::hasPtxAtomics);
    if (graph.contains(value -> value.detail() instanceof Variable)) {
      simplify();
    }
  }

  /** Shared memory that is spilled lies in global memory, where a float's atomic would flush. */
  private boolean hasPtxAtomics(Space space) {
    return backEnd.hasPtxAtomics()
        && (space != Space.Cuda.SHARED || !Workspace.spillsShared(needs()));
  }

  void narrowOffsets() {
    // CPUs and NVIDIA's GPUs add a scaled index to a pointer in one step.
    if (applies(
        !target.serialBlocks() && target.ptxArchitecture() == 0 && NarrowOffsets.mayApply(graph))) {
      smallBuffers = NarrowOffsets.run(graph, geometry(), variant.smallBuffers());
      simplify();
    }
  }

  void splitLocalAccesses() {
    if (applies(Workspace.interleavesLocals(needs(), shape))) {
      SplitVectors.run(graph, access -> access.space() == Space.Cuda.LOCAL);
      localGranule = Workspace.granuleOf(graph);
    }
  }

  void undoUnrolling() {
    if (applies(
        shape.isSerial()
            && shape.order() == ThreadOrder.ONE_BY_ONE
            && !variant.pattern().equals(LaunchPattern.ANY))) {
      UndoUnrolling.run(graph, this::simplify);
    }
  }

  void unrollShortLoops() {
    if (applies(shape.order().favoursVectors() && UnrollShortLoops.run(graph))) {
      simplify();
      HoistLoads.run(graph);
    }
  }

  void spreadLoops() {
    if (applies(shape.order() != ThreadOrder.ONE_BY_ONE)) {
      SpreadLoops.Outcome outcome = SpreadLoops.run(graph, shape, requireNonNull(layout));
      rivalOrders = outcome.rivals();
      if (outcome.spread() && shape.order().favoursVectors()) {
        localGranule = Workspace.granuleOf(graph);
      }
    }
  }

  void hideMathArguments() {
    if (applies(target.has(Target.Quirk.FRAGILE_MATH))) {
      HideMathArguments.run(graph, name -> RuntimeLibrary.reachesDriverMath(name, target, options));
    }
  }

  void exitAfterFaults() {
    if (backEnd.hardwareSync().isPresent()) {
      if (ReportFaults.canFail(graph)) {
        ReportFaults.stopAfterFault(graph, false);
      }
    } else if (!MapThreads.returnsFreely(graph, shape) && mayFault()) {
      // Each thread must exit by itself, so its checks become branches before it is mapped.
      ReportFaults.stopAfterFault(graph, true);
      faults.run(graph);
      PromoteVariables.run(graph);
    }
  }

  void syncInHardware() {
    Optional<HardwareSync> hardware = backEnd.hardwareSync();
    if (applies(hardware.isPresent())) {
      waitsInHardware = SyncInHardware.isNeeded(graph);
      hardwareWorkspace = SyncInHardware.run(graph, hardware.get(), shape, needs()).orElse(null);
      hardwareDeclined = hardwareWorkspace == null;
    }
  }

  void useSubGroups() {
    if (applies(target.usesSubGroups() && UseSubGroups.mayApply(graph))) {
      UseSubGroups.run(graph, target, shape);
      simplify();
      hardwareDeclined = !UseSubGroups.staysInLockstep(graph, shape);
    }
  }

  void shortenExchanges() {
    if (applies(ShortenExchanges.mayApply(graph, shape))) {
      ShortenExchanges.run(graph, shape, Workspace.wordsToMerge(needs(), shape), this::simplify);
    }
  }

  void mapThreads() {
    returnsFreely = MapThreads.returnsFreely(graph, shape);
    mapping = MapThreads.run(graph, shape, needs(), hardwareWorkspace, !faults.faults().isEmpty());
    graph = mapping.graph();
    // Decided now, because the one barrier that counting adds at the very end troubles no driver.
    inPhases =
        target.has(Target.Quirk.FRAGILE_BARRIERS)
            && graph.contains(value -> value.op() == Op.BARRIER);
  }

  void checkSubGroups() {
    if (applies(graph.contains(value -> value.op() == Op.SUB_GROUP))) {
      CheckSubGroups.run(graph, shape, target.subGroupWidth(), faults);
    }
  }

  void guardEntry() {
    GuardEntry.run(graph, target.has(Target.Quirk.COMPILES_AT_LAUNCH), returnsFreely && mayFault());
  }

  void reportFaults() {
    if (applies(ReportFaults.canFail(graph))) {
      faults.run(graph);
    }
  }

  void countFinished() {
    if (applies(target.watchdogMillis() > 0)) {
      // The hardware's barriers count on finished threads to exit, not to wait at one more.
      CountFinished.run(graph, !shape.isSerial() && !waitsInHardware);
    }
  }

  void splitIntoPhases() {
    if (applies(inPhases)) {
      SplitIntoPhases.run(graph);
    }
  }

  void resolveCoordinates() {
    ResolveCoordinates.run(graph, shape);
    simplify();
  }

  void hoistLookups() {
    if (applies(target.serialBlocks() && HoistLookups.mayApply(graph))) {
      HoistLookups.run(graph, arguments);
    }
  }

  void tabulateDoubles() {
    if (applies(!target.has(Target.Feature.FP64) && !options.floatDoubles())
        && TabulateDoubles.run(graph)) {
      simplify();
    }
  }

  void startLoadsEarly() {
    if (applies(graph.contains(value -> value.has(Detail.Assembly.Trait.BRANCHES)))) {
      StartLoadsEarly.run(graph);
    }
  }

  private FoldByRange.Geometry geometry() {
    return new FoldByRange.Geometry(shape.maxThreads(), shape.exact(), variant.pattern().grid());
  }

  private void fixLaunch() {
    FixLaunch.run(graph, shape.exact(), variant.pattern().fixed());
  }

  private boolean mayFault() {
    return ReportFaults.canFail(graph) || target.has(Target.Quirk.LOOP_LIMIT);
  }

  private Workspace.Needs needs() {
    boolean padded =
        target.has(Target.Quirk.PADS_LOCAL_ARGUMENTS) && requireNonNull(layout).dynamicShared();
    return new Workspace.Needs(
        requireNonNull(layout),
        variant.spillShared(),
        polling.otherBlocks(),
        target.localMemoryBytes() - (padded ? 16 : 0),
        backEnd.privateBytes(shape.maxThreads()),
        localGranule);
  }

  private Map<Anchor, ResolvePointers.Extent> knownExtents() {
    Map<Anchor, ResolvePointers.Extent> extents = new HashMap<>(variant.pattern().extents());
    extents.put(Anchor.MODULE_DATA, new ResolvePointers.Extent(0, binding.data().size()));
    extents.put(
        Anchor.PARAMETER_BLOCK,
        new ResolvePointers.Extent(0, binding.signature().parameterBytes()));
    return extents;
  }

  private Set<Integer> declaredPointers() {
    return binding.signature().params().stream()
        .filter(parameter -> parameter.kind() == KernelSignature.Kind.POINTER)
        .map(KernelSignature.Parameter::offset)
        .collect(Collectors.toSet());
  }
}
