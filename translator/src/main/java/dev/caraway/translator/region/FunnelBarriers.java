package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Leaves a work-item one barrier and one exit: a loop runs the code up to the next barrier, waits,
 * and goes round. Drivers that run work-items in loops of their own misread other shapes.
 *
 * <p>Only variables, not values, may be in use across a barrier.
 */
final class FunnelBarriers {
  private FunnelBarriers() {}

  static void run(Graph graph) {
    if (!graph.contains(value -> value.op() == Op.BARRIER)) {
      return;
    }
    Variable resumeAt = new Variable(Type.I32);
    List<Block> continuations = new ArrayList<>();
    Block dispatch = graph.newBlock();
    Block funnel = graph.newBlock();
    Value first = graph.entry().instructions().get(0);
    BiConsumer<Builder, Block> pause =
        (builder, via) -> {
          continuations.add(graph.newBlock());
          builder.set(resumeAt, builder.i32(continuations.size()));
          builder.jump(via);
          builder.moveTo(continuations.get(continuations.size() - 1));
        };
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (value.equals(first)) {
            pause.accept(builder, dispatch);
          }
          if (value.op() == Op.BARRIER) {
            pause.accept(builder, funnel);
          } else if (value.op() == Op.EXIT) {
            builder.set(resumeAt, builder.i32(0));
            builder.jump(funnel);
          } else {
            return null;
          }
          return List.of();
        });
    Builder builder = new Builder(graph);
    builder.moveTo(dispatch);
    for (int i = 1; i < continuations.size(); i++) {
      builder.jumpIf(builder.op(Op.EQ, builder.get(resumeAt), i + 1L), continuations.get(i));
    }
    builder.jump(continuations.get(0));
    builder.moveTo(funnel);
    builder.emit(Op.BARRIER, Type.VOID);
    builder.jumpIf(builder.op(Op.NE, builder.get(resumeAt), 0), dispatch);
    builder.exit();
  }
}
