package dev.caraway.translator.region;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A number that the threads of a group agree on across a barrier. Three words take turns, so that
 * one can be cleared while another is read and the third written.
 */
final class Tally {
  private final WorkItem item;
  private final Builder builder;
  private final String name;
  private final Variable turn = new Variable(Type.I32);
  private final Variable own = new Variable(Type.I32);
  private Workspace.@Nullable Area words;

  Tally(WorkItem item, String name) {
    this.item = item;
    this.name = name;
    builder = item.builder;
  }

  void add(Value amount) {
    if (item.shape.isSerial()) {
      builder.set(own, builder.op(Op.ADD, builder.get(own), amount));
    } else {
      Value address = words().address(builder, builder.op(Op.MUL, builder.get(turn), 4));
      builder.atomic(words().space(), Detail.Atomic.ADD, address, amount);
    }
  }

  /** The total. A barrier must have passed since the last addition. */
  Value collect() {
    if (item.shape.isSerial()) {
      Value total = builder.get(own);
      builder.set(own, builder.i32(0));
      return total;
    }
    Value current = builder.get(turn);
    Value next = following(current);
    builder.set(turn, next);
    builder.when(
        builder.op(Op.EQ, item.threads.item(), 0),
        () -> words().store(builder, following(next), builder.i32(0)));
    return words().load(builder, Type.I32, current);
  }

  /** Tells all work-items the value that some of them hold in a variable, where the rest hold 0. */
  void broadcast(Variable variable) {
    if (!item.shape.isSerial()) {
      Workspace.Area area = words();
      builder.when(
          builder.op(Op.NE, builder.get(variable), 0),
          () -> area.store(builder, builder.get(turn), builder.get(variable)));
      item.barrier();
      builder.set(variable, collect());
    }
  }

  private Value following(Value index) {
    return builder.select(
        builder.op(Op.EQ, index, 2), builder.i32(0), builder.op(Op.ADD, index, 1));
  }

  private Workspace.Area words() {
    if (words == null) {
      Workspace.Area area = item.workspace.area(name, 12);
      item.initialize(
          true,
          () ->
              builder.when(
                  builder.op(Op.EQ, item.threads.item(), 0),
                  () ->
                      IntStream.range(0, 3)
                          .forEach(i -> area.store(builder, builder.i32(i), builder.i32(0)))));
      words = area;
    }
    return words;
  }
}
