package dev.caraway.translator.pass;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.analysis.Alignments;
import dev.caraway.translator.analysis.Range;
import dev.caraway.translator.analysis.Ranges;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Computes offsets from parameters in 32 bits, since most GPUs have no wider arithmetic. Either an
 * offset's range proves that right, or the launch must show that its allocation is small, so that
 * no sound access needs more. Checks still see all 64 bits.
 */
public final class NarrowOffsets {
  /** The largest allocation that counts as small. */
  public static final long MAX_BYTES = (1L << 31) - 2 * Detail.Access.MAX_DISPLACEMENT;

  /**
   * An access's offset, as a value plus a constant.
   *
   * @param range that of the value
   */
  private record Offset(Value value, long displacement, Range range) {
    boolean isUnsigned() {
      return range.isNatural() && range.high() >> Integer.SIZE == 0;
    }

    boolean fits() {
      return isUnsigned()
          || (range.low() == (int) range.low() && range.high() == (int) range.high());
    }
  }

  private final Graph graph;
  private final Builder builder;

  /** The lower half of each wide value that an offset is made from. */
  private final Map<Value, Value> halves = new HashMap<>();

  private NarrowOffsets(Graph graph) {
    this.graph = graph;
    builder = new Builder(graph);
  }

  public static boolean mayApply(Graph graph) {
    return graph.contains(NarrowOffsets::suits);
  }

  /**
   * Returns the anchors whose allocations must be small.
   *
   * @param mayAssume whether any may
   */
  public static Set<Anchor> run(Graph graph, FoldByRange.Geometry geometry, boolean mayAssume) {
    Map<Value, Offset> offsets = offsetsOf(graph, geometry);
    offsets.values().removeIf(offset -> !mayAssume && !offset.fits());
    new NarrowOffsets(graph).narrow(offsets);
    return offsets.entrySet().stream()
        .filter(access -> !access.getValue().fits())
        .map(access -> ((Space.Anchored) access.getKey().access().space()).anchor())
        .collect(Collectors.toSet());
  }

  private static Map<Value, Offset> offsetsOf(Graph graph, FoldByRange.Geometry geometry) {
    Dominators dominators = new Dominators(graph.prune(), Block::predecessors);
    Ranges ranges = geometry.ranges(dominators, new Alignments(dominators));
    Map<Value, Offset> offsets = new HashMap<>();
    // Drivers unroll a loop of known length, and make constants of its steps unless they may wrap.
    Set<Value> counted = new HashSet<>();
    for (Block block :
        dominators.order().stream()
            .sorted(Comparator.comparingInt(dominators::preorder))
            .toList()) {
      ranges.enter(block);
      if (ranges.repeats().isPresent()) {
        counted.addAll(block.phis());
      }
      for (Value value : block.instructions()) {
        Cancellation.check();
        if (value.op().isPure() && value.operands().stream().anyMatch(counted::contains)) {
          counted.add(value);
        } else if (suits(value) && !counted.contains(value.operand(0))) {
          Value address = value.operand(0);
          long constant = address.op() == Op.ADD ? displacementOf(address.operand(1)) : 0;
          Value rest = constant == 0 ? address : address.operand(0);
          offsets.put(value, new Offset(rest, constant, ranges.of(rest)));
        }
        ranges.define(value);
      }
      ranges.leave();
    }
    return offsets;
  }

  private static long displacementOf(Value term) {
    long bits = term.immediate();
    return term.isConstant()
            && bits > -Detail.Access.MAX_DISPLACEMENT
            && bits < Detail.Access.MAX_DISPLACEMENT
        ? bits
        : 0;
  }

  private static boolean suits(Value value) {
    return value.detail() instanceof Detail.Access access
        && access.space() instanceof Space.Anchored anchored
        && anchored.anchor().kind() == Anchor.Kind.PARAMETER
        && !value.operand(0).isConstant();
  }

  private void narrow(Map<Value, Offset> offsets) {
    Set<Value> parts = partsOf(offsets.values());
    List<Block> blocks = graph.blocks();
    for (Block block : blocks) {
      List.copyOf(block.phis()).stream()
          .filter(parts::contains)
          .forEach(phi -> halves.put(phi, graph.newPhi(block, Type.I32)));
    }
    for (Block block : blocks) {
      List<Value> instructions = List.copyOf(block.instructions());
      block.instructions().clear();
      builder.moveTo(block);
      for (Value value : instructions) {
        builder.setPosition(value.position());
        Offset offset = offsets.get(value);
        if (offset != null) {
          Value extended = builder.resize(halfOf(offset.value), Type.I64, !offset.isUnsigned());
          value.setOperand(0, builder.op(Op.ADD, extended, offset.displacement));
        } else if (parts.contains(value)) {
          halves.put(value, derive(value));
        }
        block.add(value);
      }
    }
    blocks.forEach(this::supplyPhis);
  }

  private void supplyPhis(Block block) {
    for (Value phi : block.phis().stream().filter(halves::containsKey).toList()) {
      for (int edge = 0; edge < phi.operandCount(); edge++) {
        Block from = block.predecessors().get(edge);
        Value end = from.instructions().remove(from.instructions().size() - 1);
        builder.moveTo(from);
        halfOf(phi).addOperand(halfOf(phi.operand(edge)));
        from.add(end);
      }
    }
  }

  /** The steps to the offsets in which the upper halves of operands do not reach the lower. */
  private static Set<Value> partsOf(Collection<Offset> offsets) {
    Set<Value> parts = new HashSet<>();
    Deque<Value> work = new ArrayDeque<>();
    offsets.forEach(offset -> work.add(offset.value));
    while (!work.isEmpty()) {
      Value value = work.pop();
      boolean splits =
          switch (value.op()) {
            case ADD, SUB, MUL, AND, OR, XOR, SELECT, PHI -> true;
            case SHL ->
                value.operand(1).isConstant() && value.operand(1).immediate() < Integer.SIZE;
            default -> false;
          };
      if (splits && value.type() == Type.I64 && parts.add(value)) {
        work.addAll(value.operands());
      }
    }
    return parts;
  }

  private Value derive(Value wide) {
    List<Value> operands =
        wide.operands().stream().map(one -> one.type() == Type.I64 ? halfOf(one) : one).toList();
    return builder.emit(wide.op(), Type.I32, operands, 0, null);
  }

  private Value halfOf(Value wide) {
    Value half = halves.get(wide);
    return half != null ? half : builder.low(wide);
  }
}
