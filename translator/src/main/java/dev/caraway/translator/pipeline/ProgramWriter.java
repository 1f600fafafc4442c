package dev.caraway.translator.pipeline;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelSignature;
import dev.caraway.translator.Position;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Slowdown;
import dev.caraway.translator.abi.Writes;
import dev.caraway.translator.backend.BackEnd;
import dev.caraway.translator.emit.OpenClEmitter;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Verifier;
import dev.caraway.translator.library.RuntimeLibrary;
import dev.caraway.translator.pass.YieldWhilePolling;
import dev.caraway.translator.region.BlockShape;
import dev.caraway.translator.region.MapThreads;
import dev.caraway.translator.region.SplitIntoPhases;
import dev.caraway.translator.region.Workspace;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Prints the graph that the passes leave, and says how to build and launch it. */
final class ProgramWriter {
  private static final int MAX_NAME_LENGTH = 40;
  private static final int MAX_LINES_OF_DOUBLES = 8;

  private static final int LONG_KERNEL_INSTRUCTIONS = 6000;

  private ProgramWriter() {}

  static Translation write(Steps.Outcome outcome) {
    Binding binding = outcome.binding();
    Target target = binding.target();
    Graph graph = outcome.mapping().graph();
    OpenClEmitter.Heading heading = heading(outcome);
    OpenClEmitter.Output output =
        OpenClEmitter.emit(Verifier.verify(graph, Set.of()), heading, target, binding.options());

    boolean softDoubles =
        !target.has(Target.Feature.FP64) && graph.contains(ProgramWriter::computesWithDoubles);
    Set<Target.Feature> emulated = EnumSet.noneOf(Target.Feature.class);
    if (softDoubles) {
      emulated.add(Target.Feature.FP64);
    }
    if (outcome.emulatesAtomics()) {
      emulated.add(Target.Feature.INT64_ATOMICS);
    }
    Workspace workspace = outcome.mapping().workspace();
    YieldWhilePolling.Polling polling = outcome.polling();
    KernelProgram program =
        new KernelProgram(
            heading.entry(),
            output.definitions(),
            output.kernel(),
            RuntimeLibrary.buildOptions(target, output.language())
                + BackEnd.of(target).buildOptions(binding.function()),
            output.arguments(),
            outcome.faults().faults(),
            outcome.variant().shape().threadsPerItem(),
            workspace.passedLocalBytes(),
            workspace.fixedScratchBytes(),
            workspace.scratchBytesPerThread(),
            workspace.sharedInScratch(),
            polling.atBarriers() || (polling.otherBlocks() && !workspace.isPersistent()),
            outcome.gridState(),
            outcome.termQueues(),
            writesOf(graph),
            softDoubles && binding.options().floatDoubles(),
            isSlowToOptimise(outcome),
            emulated,
            slowdowns(outcome, softDoubles));
    return new Translation(
        program,
        outcome.mapping().reliesOnRows(),
        outcome.presumedPointers(),
        workspace.dynamicSharedRoom(),
        outcome.rivalsOfSums(),
        outcome.smallBuffers(),
        outcome.rivalOrders());
  }

  private static Writes writesOf(Graph graph) {
    List<Space> spaces =
        graph.instructions().stream()
            .filter(value -> value.op() == Op.STORE || value.op() == Op.ATOMIC)
            .map(value -> value.access().space())
            .distinct()
            .toList();
    return new Writes(
        spaces.stream()
            .filter(Space.Anchored.class::isInstance)
            .map(space -> ((Space.Anchored) space).anchor())
            .toList(),
        spaces.contains(new Space.Slabs()));
  }

  private static List<Slowdown> slowdowns(Steps.Outcome outcome, boolean softDoubles) {
    MapThreads.Mapping mapping = outcome.mapping();
    List<Slowdown> found = new ArrayList<>();
    if (softDoubles && !outcome.binding().options().floatDoubles()) {
      mapping.graph().instructions().stream()
          .filter(ProgramWriter::computesWithDoubles)
          .map(value -> new Position(value.position().file(), value.position().line(), 0))
          .distinct()
          .limit(MAX_LINES_OF_DOUBLES)
          .forEach(line -> found.add(new Slowdown(Slowdown.Kind.SOFTWARE_DOUBLES, line)));
    }
    if (outcome.emulatesAtomics()) {
      found.add(new Slowdown(Slowdown.Kind.SOFTWARE_ATOMICS, null));
    }
    if (outcome.variant().shape().threadsPerItem() > 1) {
      found.add(new Slowdown(Slowdown.Kind.LARGE_BLOCK, null));
    }
    if (mapping.workspace().sharedInScratch()) {
      found.add(new Slowdown(Slowdown.Kind.SPILLED_SHARED_MEMORY, null));
    }
    if (mapping.scheduledFor() != null) {
      found.add(new Slowdown(Slowdown.Kind.THREAD_SCHEDULER, mapping.scheduledFor()));
    }
    return List.copyOf(found);
  }

  /** Loading, storing and choosing between doubles only moves their bits. */
  private static boolean computesWithDoubles(Value value) {
    return switch (value.op()) {
      case FADD, FSUB, FMUL, FMA, FNEG, FABS, FEQ, FLT, FLE, CALL ->
          value.type() == Type.F64
              || value.operands().stream().anyMatch(operand -> operand.type() == Type.F64);
      default -> false;
    };
  }

  private static OpenClEmitter.Heading heading(Steps.Outcome outcome) {
    Binding binding = outcome.binding();
    BlockShape shape = outcome.variant().shape();
    Dim3 workGroup =
        shape.isSerial() ? Dim3.ONE : shape.threadsPerItem() == 1 ? shape.exact() : null;
    Fault cutLoop =
        new Fault(
            Fault.Kind.DEVICE_FAILURE,
            "the driver cut a loop short, as it does past its limit of iterations",
            binding.function().position());
    return new OpenClEmitter.Heading(
        entryName(binding.signature()),
        workGroup,
        outcome.variant().pattern().distinctBuffers(),
        binding.target().has(Target.Quirk.LOOP_LIMIT) ? outcome.faults().numberOf(cutLoop) : 0,
        outcome.inPhases() ? SplitIntoPhases.NEXT : null,
        outcome.inPhases() || isSlowToOptimise(outcome),
        outcome.termQueues());
  }

  private static boolean isSlowToOptimise(Steps.Outcome outcome) {
    return outcome.binding().target().has(Target.Quirk.SLOW_OPTIMISER)
        && outcome.variant().shape().isSerial()
        && outcome.mapping().graph().instructions().size() > LONG_KERNEL_INSTRUCTIONS;
  }

  /** Plain and short: one driver demangles names, and users' text must not become code. */
  private static String entryName(KernelSignature signature) {
    String plain = signature.name().replaceAll("[^A-Za-z0-9]+", "_");
    return "k"
        + signature.index()
        + "_"
        + plain.substring(0, Math.min(plain.length(), MAX_NAME_LENGTH));
  }
}
