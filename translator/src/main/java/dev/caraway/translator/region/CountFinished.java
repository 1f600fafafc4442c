package dev.caraway.translator.region;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Status;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.stream.IntStream;

/**
 * Makes every way out of a work-item lead through {@link Status#FINISHED}. A watchdog may kill a
 * launch at any point and leave the driver to report success, and then the count is short.
 */
public final class CountFinished {
  private CountFinished() {}

  /**
   * Adds the count.
   *
   * @param byGroup whether the work-items may meet at a last barrier, so that one counts for all
   */
  public static void run(Graph graph, boolean byGroup) {
    Builder builder = new Builder(graph);
    Block end = graph.newBlock();
    for (Block block : graph.blocks()) {
      if (block.terminator().op() == Op.EXIT) {
        block.instructions().remove(block.terminator());
        builder.moveTo(block);
        builder.jump(end);
      }
    }
    builder.moveTo(end);
    if (byGroup) {
      builder.emit(Op.BARRIER, Type.VOID);
      builder.when(
          builder.op(Op.EQ, overAxes(builder, Op.OR, Op.LOCAL_ID), 0),
          () -> count(builder, overAxes(builder, Op.MUL, Op.LOCAL_SIZE)));
    } else {
      count(builder, builder.i32(1));
    }
    builder.exit();
  }

  private static Value overAxes(Builder builder, Op combine, Op coordinate) {
    return IntStream.range(0, 3)
        .mapToObj(axis -> builder.coordinate(coordinate, axis))
        .reduce((left, right) -> builder.op(combine, left, right))
        .orElseThrow();
  }

  private static void count(Builder builder, Value items) {
    Value word =
        builder.op(Op.ADD, builder.argument(Argument.of(Argument.Kind.COUNTER)), Status.FINISHED);
    builder.atomic(
        new Space.Passed(Argument.Kind.STATUS),
        Detail.Atomic.ADD,
        builder.resize(builder.op(Op.MUL, word, Integer.BYTES), Type.I64, false),
        items);
  }
}
