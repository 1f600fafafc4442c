package dev.caraway.translator.region;

import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.analysis.RowSteps;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.pass.MemoryLayout;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the orders of threads that might beat {@link ThreadOrder#WHOLE_BLOCK}. Each costs a build,
 * so there are none where threads walk side by side and end their loops together.
 */
final class RivalOrders {
  private static final int LEAST_STRIP = 4;

  private final BlockShape shape;
  private final MemoryLayout layout;
  private final boolean waits;
  private final boolean hasLoops;
  private final boolean scatters;
  private final boolean endsUnevenly;

  /**
   * Looks at a graph whose loops are not spread yet.
   *
   * @param usual its blocks, but for rare paths
   * @param headers those of the loops that may be spread
   */
  RivalOrders(
      Dominators dominators,
      Set<Block> usual,
      List<Block> headers,
      BlockShape shape,
      MemoryLayout layout) {
    this.shape = shape;
    this.layout = layout;
    Loops loops = new Loops(dominators);
    RowSteps steps = new RowSteps(dominators);
    List<Block> repeated =
        usual.stream()
            .filter(block -> headers.stream().anyMatch(one -> one.equals(loops.headerOf(block))))
            .toList();
    waits = codeOf(dominators.order()).anyMatch(value -> value.op() == Op.SYNC);
    hasLoops = !repeated.isEmpty();
    scatters = codeOf(hasLoops ? repeated : usual).anyMatch(steps::scatters);
    endsUnevenly =
        repeated.stream()
            .filter(loops::mayLeave)
            .anyMatch(block -> !steps.isSameInRow(block.terminator().operand(0)));
  }

  /**
   * @param spread whether the whole block now takes some loop together
   * @param split whether vectors were split for its sake
   */
  Set<ThreadOrder> given(boolean spread, boolean split) {
    Set<ThreadOrder> rivals = EnumSet.noneOf(ThreadOrder.class);
    if ((split && scatters) || (spread && (scatters || endsUnevenly))) {
      rivals.add(ThreadOrder.ONE_BY_ONE);
    }
    boolean loopsMove = spread || (hasLoops && !SpreadLoops.localsFit(shape, layout));
    if (scatters && loopsMove && suits(ThreadOrder.VECTOR_STRIPS)) {
      rivals.add(ThreadOrder.VECTOR_STRIPS);
    }
    if (scatters && (loopsMove || !hasLoops) && suits(ThreadOrder.SCALAR_STRIPS)) {
      rivals.add(ThreadOrder.SCALAR_STRIPS);
    }
    return rivals;
  }

  private static Stream<Value> codeOf(Collection<Block> blocks) {
    return blocks.stream().flatMap(block -> block.instructions().stream());
  }

  /** A strip cannot wait for threads of a later one. */
  private boolean suits(ThreadOrder order) {
    BlockShape strips = shape.inOrder(order);
    return !waits && strips.stripWidth() >= LEAST_STRIP && SpreadLoops.localsFit(strips, layout);
  }
}
