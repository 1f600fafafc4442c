package dev.caraway.translator.pass;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Makes an access of each element of a vector. */
public final class SplitVectors {
  private SplitVectors() {}

  /** Returns whether there was any to split. */
  public static boolean run(Graph graph, Predicate<Detail.Access> wanted) {
    Predicate<Value> splits =
        value ->
            value.detail() instanceof Detail.Access access
                && access.lanes() > 1
                && !value.isLookup()
                && wanted.test(access);
    boolean any = graph.contains(splits);
    Rewriter.rewrite(graph, (builder, value) -> splits.test(value) ? split(builder, value) : null);
    return any;
  }

  private static List<Value> split(Builder builder, Value vector) {
    Detail.Access access = vector.access();
    Detail.Access lane =
        new Detail.Access(access.space(), access.element(), 1, access.ordering(), null);
    List<Value> results = new ArrayList<>();
    for (int i = 0; i < access.lanes(); i++) {
      Value address = moved(builder, vector, (long) i * access.element().bytes());
      if (vector.op() == Op.LOAD) {
        results.addAll(builder.load(lane, address));
      } else {
        builder.store(lane, address, List.of(vector.operand(i + 1)));
      }
    }
    return results;
  }

  /** The address some bytes past an access's. A location must still count from its slab. */
  private static Value moved(Builder builder, Value access, long bytes) {
    Value address = access.operand(0);
    return access.access().space() instanceof Space.Slabs && address.op() == Op.ADD
        ? builder.op(Op.ADD, address.operand(0), builder.op(Op.ADD, address.operand(1), bytes))
        : builder.op(Op.ADD, address, bytes);
  }
}
