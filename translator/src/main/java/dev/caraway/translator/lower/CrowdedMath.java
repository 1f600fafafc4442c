package dev.caraway.translator.lower;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.library.RuntimeLibrary;
import java.util.List;
import java.util.Set;

/**
 * Makes real calls of a CPU's math functions in a kernel that has very many. Those are not
 * vectorised, but with a hundred sines inline PoCL takes a minute over the build.
 */
final class CrowdedMath {
  private static final String SUFFIX = "_called";

  /** In exponentials. PoCL builds this many in a few seconds. */
  private static final int MAX_WEIGHT = 256;

  private CrowdedMath() {}

  static void callOut(Graph graph, Target target) {
    Set<String> library = RuntimeLibrary.names(target, KernelOptions.DEFAULT);
    long weight =
        graph.instructions().stream()
            .map(CrowdedMath::calleeOf)
            .filter(name -> library.contains(name + SUFFIX))
            .mapToLong(CrowdedMath::weightOf)
            .sum();
    if (weight <= MAX_WEIGHT) {
      return;
    }
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          String called = calleeOf(value) + SUFFIX;
          return library.contains(called)
              ? List.of(builder.call(called, value.type(), value.operands().toArray(Value[]::new)))
              : null;
        });
  }

  private static String calleeOf(Value value) {
    return value.detail() instanceof Detail.Callee callee ? callee.name() : "";
  }

  private static long weightOf(String function) {
    return switch (function) {
      case "f64_sin", "f64_cos", "f64_tan" -> 12;
      case "f64_exp", "f64_exp2", "f64_log", "f32_sin", "f32_cos", "f32_log2", "f32_log10" -> 1;
      default -> 2;
    };
  }
}
