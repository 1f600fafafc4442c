package dev.caraway.translator.pass;

import dev.caraway.translator.analysis.LaneRaces;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Joins a warp's lanes around each volatile store to shared memory. Older programs reduce that way
 * with no synchronisation at all, and on NVIDIA's hardware it works. Some do not even say {@code
 * volatile}: in a kernel whose lanes are seen to race, every store to shared memory counts.
 */
public final class KeepWarpsInStep {
  private KeepWarpsInStep() {}

  public static void run(Graph graph) {
    boolean races = LaneRaces.exist(graph);
    if (!races && !graph.contains(value -> isVolatileShared(value, Op.LOAD))) {
      return;
    }
    Predicate<Value> counts =
        value -> races ? LaneRaces.isShared(value, Op.STORE) : isVolatileShared(value, Op.STORE);
    Set<Value> alreadyJoined = new HashSet<>();
    for (Block block : graph.blocks()) {
      boolean joined = false;
      for (Value value : block.instructions()) {
        if (joined && counts.test(value)) {
          alreadyJoined.add(value);
        }
        // What reaches no shared memory can stand between two stores with one sync.
        joined = counts.test(value) || (joined && avoidsShared(value));
      }
    }
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (!counts.test(value)) {
            return null;
          } else if (!alreadyJoined.contains(value)) {
            builder.sync(Detail.Sync.CONVERGE);
          }
          builder.copy(value, value.operands());
          builder.sync(Detail.Sync.CONVERGE);
          return List.of();
        });
  }

  private static boolean avoidsShared(Value value) {
    return value.op().isPure()
        || value.op() == Op.FAIL_IF
        || (value.op() == Op.LOAD && value.access().space() instanceof Space.Anchored);
  }

  private static boolean isVolatileShared(Value value, Op op) {
    return LaneRaces.isShared(value, op) && value.access().ordering() == Detail.Ordering.VOLATILE;
  }
}
