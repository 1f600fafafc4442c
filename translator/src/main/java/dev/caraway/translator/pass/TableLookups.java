package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Looks pointers up in the allocation table. An index cannot move a pointer to another allocation,
 * so {@code p[i]} and {@code p->next} share one lookup of their <em>base</em>, {@code p}.
 */
final class TableLookups {
  private static final long SLAB_BITS = -1L << Pointers.SLAB_SHIFT;

  /** Bounds the work for each access, where a pointer is moved on thousands of times. */
  private static final int MAX_TERMS = 8;

  /**
   * Where a pointer leads.
   *
   * @param slab the location of its slab's first byte
   * @param size that of its allocation, in which it has the offset
   */
  record Place(Value slab, Value inSlab, Value size, Value offset) {}

  /** Where the base of an access leads, by the access: a base itself may yet be replaced. */
  private final Map<Value, Place> early = new HashMap<>();

  /**
   * Looks the bases of some accesses up as soon as they are known, outside the loops that follow.
   */
  void lookUpEarly(Graph graph, List<Value> accesses) {
    if (accesses.isEmpty()) {
      return;
    }
    Map<Value, List<Value>> byBase =
        accesses.stream()
            .collect(Collectors.groupingBy(access -> baseOf(access.operand(0), new ArrayList<>())));
    // A base with one access and no loop between would only be looked up in vain on other paths.
    Loops loops = new Loops(Dominators.of(graph));
    byBase
        .entrySet()
        .removeIf(
            group ->
                group.getValue().size() == 1
                    && !group.getKey().isFloating()
                    && Objects.equals(
                        loops.headerOf(group.getKey().block()),
                        loops.headerOf(group.getValue().get(0).block())));
    Builder builder = new Builder(graph);
    Consumer<Value> define =
        value -> {
          if (byBase.containsKey(value)) {
            builder.setPosition(value.position());
            Place start = lookUp(builder, value);
            byBase.get(value).forEach(access -> early.put(access, start));
          }
        };
    for (Block block : graph.blocks()) {
      List<Value> instructions = List.copyOf(block.instructions());
      block.instructions().clear();
      builder.moveTo(block);
      block.phis().forEach(define);
      for (Value value : instructions) {
        block.add(value);
        define.accept(value);
      }
    }
  }

  Place find(Builder builder, Value access) {
    List<Value> indices = new ArrayList<>();
    Value base = baseOf(access.operand(0), indices);
    Place start = early.containsKey(access) ? early.get(access) : lookUp(builder, base);
    Value offset = start.offset;
    Value inSlab = start.inSlab;
    for (int i = indices.size() - 1; i >= 0; i--) {
      offset = builder.op(Op.ADD, offset, indices.get(i));
      inSlab = builder.op(Op.ADD, inSlab, indices.get(i));
    }
    return new Place(start.slab, inSlab, start.size, offset);
  }

  private static Value baseOf(Value pointer, List<Value> indices) {
    Value base = pointer;
    for (int terms = 0; terms < MAX_TERMS; terms++) {
      if (base.op() == Op.ASSUME_GLOBAL) {
        base = base.operand(0);
        continue;
      }
      boolean isSum = base.op() == Op.ADD;
      int side = isSum && isIndex(base.operand(1), MAX_TERMS / 2) ? 1 : 0;
      if (!isSum || !isIndex(base.operand(side), MAX_TERMS / 2)) {
        break;
      }
      indices.add(base.operand(side));
      base = base.operand(1 - side);
    }
    return base;
  }

  /** Whether it is made from narrow integers. A wide one could be the way to another allocation. */
  private static boolean isIndex(Value value, int depth) {
    return switch (value.op()) {
      case CONSTANT -> value.immediate() == (int) value.immediate();
      case ZERO_EXTEND, SIGN_EXTEND -> true;
      case SHL ->
          depth > 0
              && value.operand(1).isConstant()
              && value.operand(1).immediate() < Short.SIZE
              && isIndex(value.operand(0), depth - 1);
      case ADD, SUB, MUL ->
          depth > 0 && value.operands().stream().allMatch(part -> isIndex(part, depth - 1));
      case SELECT ->
          depth > 0 && isIndex(value.operand(1), depth - 1) && isIndex(value.operand(2), depth - 1);
      default -> false;
    };
  }

  private static Place lookUp(Builder builder, Value base) {
    List<Value> entry = builder.load(Detail.Access.LOOKUP, builder.high(base));
    return new Place(
        builder.op(Op.AND, entry.get(1), SLAB_BITS),
        builder.op(Op.ADD, entry.get(0), base),
        builder.op(Op.AND, entry.get(1), ~SLAB_BITS),
        offsetInAllocation(builder, base));
  }

  /** As {@link Pointers#offset}. */
  static Value offsetInAllocation(Builder builder, Value pointer) {
    Value fromLead =
        builder.op(Op.AND, builder.op(Op.ADD, pointer, Pointers.LEAD), Pointers.OFFSET_MASK);
    return builder.op(Op.SUB, fromLead, Pointers.LEAD);
  }
}
