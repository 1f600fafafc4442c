package dev.caraway.translator.pipeline;

import dev.caraway.translator.Reach;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Printer;
import dev.caraway.translator.ir.Verifier;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Runs the passes over one kernel. Under {@code -ea} it verifies the graph after each. */
public final class Pipeline {
  static final boolean VERIFIES = Pipeline.class.desiredAssertionStatus();

  private static final List<Pass> PASSES = PassOrder.checked(List.of(Pass.values()));

  private Pipeline() {}

  public static Translation translate(Binding binding, Variant variant) {
    Steps steps = runThrough(PASSES.get(PASSES.size() - 1), binding, variant);
    return ProgramWriter.write(steps.outcome());
  }

  public static Reach reach(Binding binding, Variant variant) {
    // Inline PTX would hide what instructions do.
    return runThrough(Pass.SIMPLIFY, binding.portable(), variant).reach();
  }

  /** The graph as it stands after a pass, as text. */
  public static String printAfter(Pass last, Binding binding, Variant variant) {
    return Printer.print(runThrough(last, binding, variant).graph());
  }

  private static Steps runThrough(Pass last, Binding binding, Variant variant) {
    Steps steps = new Steps(binding, variant);
    Set<Op> gone = EnumSet.noneOf(Op.class);
    for (Pass pass : PASSES.subList(0, PASSES.indexOf(last) + 1)) {
      gone.addAll(pass.removes);
      run(pass, () -> steps.take(pass), gone);
      if (steps.hardwareDeclined()) {
        return runThrough(last, binding.portable(), variant);
      }
    }
    return steps;
  }

  /**
   * Runs one pass, and blames it for any failure but a refusal of the input.
   *
   * @param gone the operations that the graph may no longer have
   */
  static void run(Pass pass, Supplier<Optional<Graph>> step, Set<Op> gone) {
    try {
      Optional<Graph> changed = step.get();
      if (VERIFIES) {
        changed.ifPresent(graph -> Verifier.verify(graph, gone));
      }
    } catch (TranslationException | CancellationException notOurs) {
      throw notOurs;
    } catch (RuntimeException bug) {
      throw new IllegalStateException("the pass " + pass + " failed: " + bug, bug);
    }
  }
}
