package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Pointers;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Looks pointers up in the allocation table. An index cannot move a pointer to another allocation,
 * so {@code p[i]} and {@code p->next} share one lookup of their <em>base</em>, {@code p}.
 */
final class TableLookups {
  private static final Detail.Access TABLE_WORD =
      new Detail.Access(
          new Space.Passed(Argument.Kind.TABLE), Type.I64, 1, Detail.Ordering.READ_ONLY, null);

  /** Bounds the work for each access, where a pointer is moved on thousands of times. */
  private static final int MAX_TERMS = 8;

  /**
   * Where a pointer leads.
   *
   * @param location that of its allocation, as in {@link Pointers#tableLocation}
   */
  record Place(Value location, Value size, Value offset) {}

  /** Where the base of an access leads, by the access: a base itself may yet be replaced. */
  private final Map<Value, Place> early = new HashMap<>();

  /**
   * Looks the bases of some accesses up as soon as they are known, outside the loops that follow.
   */
  void lookUpEarly(Graph graph, List<Value> accesses) {
    Map<Value, List<Value>> byBase =
        accesses.stream()
            .collect(Collectors.groupingBy(access -> baseOf(access.operand(0), new ArrayList<>())));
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
    for (int i = indices.size() - 1; i >= 0; i--) {
      offset = builder.op(Op.ADD, offset, indices.get(i));
    }
    return new Place(start.location, start.size, offset);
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
      default -> false;
    };
  }

  /** As {@link Pointers#allocation} and {@link Pointers#offset}. */
  private static Place lookUp(Builder builder, Value base) {
    Value high = builder.op(Op.ADD, builder.high(base), Pointers.LEAD >> Integer.SIZE);
    Value number = builder.op(Op.SHR_U, high, Pointers.OFFSET_BITS - Integer.SIZE);
    Value listed =
        builder.op(Op.LT_U, number, builder.argument(Argument.of(Argument.Kind.TABLE_LENGTH)));
    Value entry =
        builder.op(
            Op.MUL, builder.select(listed, number, builder.i32(0)), Pointers.TABLE_ENTRY_BYTES);
    return new Place(
        builder.load(TABLE_WORD, entry).get(0),
        builder.load(TABLE_WORD, builder.op(Op.ADD, entry, Long.BYTES)).get(0),
        offsetInAllocation(builder, base));
  }

  static Value offsetInAllocation(Builder builder, Value pointer) {
    Value fromLead =
        builder.op(Op.AND, builder.op(Op.ADD, pointer, Pointers.LEAD), Pointers.OFFSET_MASK);
    return builder.op(Op.SUB, fromLead, Pointers.LEAD);
  }
}
