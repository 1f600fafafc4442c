package dev.caraway.translator.pass;

import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.List;

/**
 * Joins a warp's lanes around each volatile store to shared memory. Older programs reduce that way
 * with no synchronisation at all, and on NVIDIA's hardware it works.
 */
public final class KeepWarpsInStep {
  private KeepWarpsInStep() {}

  public static void run(Graph graph) {
    if (!graph.contains(value -> isVolatileShared(value, Op.LOAD))) {
      return;
    }
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (!isVolatileShared(value, Op.STORE)) {
            return null;
          }
          builder.sync(Detail.Sync.CONVERGE);
          builder.copy(value, value.operands());
          builder.sync(Detail.Sync.CONVERGE);
          return List.of();
        });
  }

  private static boolean isVolatileShared(Value value, Op op) {
    return value.op() == op
        && value.access().space() == Space.Cuda.SHARED
        && value.access().ordering() == Detail.Ordering.VOLATILE;
  }
}
