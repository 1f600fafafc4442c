package dev.caraway.translator.pass;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.analysis.Alignments;
import dev.caraway.translator.analysis.Range;
import dev.caraway.translator.analysis.Ranges;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Replaces what ranges and alignments decide: above all the checks of accesses that cannot fail,
 * and the program's own bounds tests. The more of the launch is fixed, the more that is.
 */
public final class FoldByRange {
  private static final Dim3 MAX_BLOCK = new Dim3(1024, 1024, 64);
  private static final Dim3 MAX_GRID = new Dim3(Integer.MAX_VALUE, 65535, 65535);

  /** What is known of the launch's geometry. */
  public record Geometry(int maxThreads, @Nullable Dim3 block, @Nullable Dim3 grid) {
    Ranges ranges(Dominators dominators, Alignments alignments) {
      return new Ranges(dominators, alignments, this::rangeOf, block);
    }

    private Range rangeOf(Value value) {
      int axis = value.op() == Op.ARGUMENT ? value.argument().index() : (int) value.immediate();
      int threads = block != null ? block.get(axis) : Math.min(maxThreads, MAX_BLOCK.get(axis));
      int blocks = Objects.requireNonNullElse(grid, MAX_GRID).get(axis);
      return switch (value.op()) {
        case THREAD_INDEX -> new Range(0, threads - 1L);
        case THREAD_RANK -> new Range(0, maxThreads - 1L);
        case BLOCK_SIZE -> new Range(block != null ? threads : 1, threads);
        case BLOCK_INDEX -> new Range(0, blocks - 1L);
        default -> new Range(grid != null ? blocks : 1, blocks);
      };
    }
  }

  private final Graph graph;
  private final Alignments alignments;
  private final Ranges ranges;
  private final Map<Block, Long> counted = new LinkedHashMap<>();

  private final Map<Value, Function<Builder, Value>> cheaper = new HashMap<>();

  private FoldByRange(Graph graph, Dominators dominators, Geometry geometry) {
    this.graph = graph;
    alignments = new Alignments(dominators);
    ranges = geometry.ranges(dominators, alignments);
  }

  public static void run(Graph graph, Geometry geometry) {
    Dominators dominators = new Dominators(graph.prune(), Block::predecessors);
    FoldByRange pass = new FoldByRange(graph, dominators, geometry);
    dominators.order().stream()
        .sorted(Comparator.comparingInt(dominators::preorder))
        .forEach(pass::visit);
    pass.replaceDivisions();
    pass.counted.forEach((header, repeats) -> CountLoop.run(graph, dominators, header, repeats));
  }

  private void visit(Block block) {
    ranges.enter(block);
    ranges.repeats().ifPresent(count -> counted.put(block, count));
    for (Value value : block.instructions()) {
      Cancellation.check();
      noteCheaperDivision(value);
      if (value.op() == Op.BRANCH || value.op() == Op.FAIL_IF || value.op() == Op.SELECT) {
        // The condition may be older than the tests that decide it here.
        Range condition = ranges.of(value.operand(0));
        if (condition.isSingle()) {
          value.setOperand(0, graph.constant(Type.BOOL, condition.low()));
        }
      }
      Range range = ranges.define(value);
      if (value.op().isPure() && value.type().bits() > 0 && !value.type().isFloat()) {
        fold(value, range);
      }
    }
    block.instructions().removeIf(Value::isReplaced);
    ranges.leave();
  }

  private void noteCheaperDivision(Value value) {
    Quotient.of(value)
        .flatMap(wide -> wide.narrowed(ranges.of(wide.dividend())))
        .ifPresent(narrow -> cheaper.put(value, builder -> narrow.build(builder, value.type())));
    if ((value.op() == Op.DIV_S || value.op() == Op.REM_S)
        && value.operands().stream().allMatch(operand -> ranges.of(operand).isNatural())) {
      Op unsigned = value.op() == Op.DIV_S ? Op.DIV_U : Op.REM_U;
      cheaper.put(value, builder -> builder.op(unsigned, value.operand(0), value.operand(1)));
    }
  }

  private void replaceDivisions() {
    if (!cheaper.isEmpty()) {
      Rewriter.rewrite(
          graph,
          (builder, value) ->
              cheaper.containsKey(value) ? List.of(cheaper.get(value).apply(builder)) : null);
    }
  }

  private void fold(Value value, Range range) {
    boolean masks =
        value.op() == Op.AND && value.operand(1).isConstant() && value.type() != Type.BOOL;
    if (range.isSingle()) {
      value.replaceWith(graph.constant(value.type(), range.low()));
    } else if (masks) {
      Value masked = value.operand(0);
      int width = Long.SIZE - Long.numberOfLeadingZeros(value.operand(1).immediate());
      if (width <= alignments.of(masked)) {
        value.replaceWith(graph.constant(value.type(), 0));
      } else if (masked.op() == Op.ADD && width <= alignments.of(masked.operand(0))) {
        value.setOperand(0, masked.operand(1));
      }
    }
  }
}
