package dev.caraway.translator.backend;

import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * Gives each warp operation, matrix product and machine register the form that a back end picks.
 */
public final class ChooseForms {
  private ChooseForms() {}

  /**
   * Replaces them all.
   *
   * @param sharedWords the most words that a lane may share for several products at once
   */
  public static void run(Graph graph, BackEnd backEnd, int sharedWords) {
    Map<Value, List<Value>> groups = ProductGroups.gather(graph, sharedWords);
    Map<Value, List<Value>> results = new HashMap<>();
    Rewriter.rewrite(
        graph,
        (builder, value) ->
            switch (value.op()) {
              case WARP -> backEnd.warpOperation(builder, value);
              case MATRIX_PRODUCT -> {
                List<Value> group = groups.get(value);
                if (group != null) {
                  Iterator<List<Value>> built = backEnd.matrixProducts(builder, group).iterator();
                  group.forEach(product -> results.put(product, built.next()));
                }
                yield results.remove(value);
              }
              case MACHINE_REGISTER -> List.of(backEnd.machineRegister(builder, value));
              default -> null;
            });
  }
}
