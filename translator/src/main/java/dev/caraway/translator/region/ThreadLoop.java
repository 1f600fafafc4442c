package dev.caraway.translator.region;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Builds the loop in which a work-item gives each of its threads a turn. */
final class ThreadLoop {
  /**
   * One thread's turn.
   *
   * @param rank its linear number in the block
   * @param slot its number among the work-item's threads
   * @param index CUDA's {@code threadIdx}
   */
  record Turn(Value rank, Value slot, List<Value> index) {}

  /** The words in the widest vector that any CPU has. */
  private static final int MAX_LANES = 16;

  private final Builder builder;
  private final BlockShape shape;

  /** The rank of the first thread in the strip that is running. */
  private final Variable strip = new Variable(Type.I32);

  ThreadLoop(Builder builder, BlockShape shape) {
    this.builder = builder;
    this.shape = shape;
  }

  /** The work-item's linear number in its group. */
  Value item() {
    if (shape.isSerial()) {
      return builder.i32(0);
    }
    return shape.threadsPerItem() == 1 ? rankOf(localIds()) : builder.coordinate(Op.LOCAL_ID, 0);
  }

  Value itemCount() {
    if (shape.isSerial()) {
      return builder.i32(1);
    }
    return shape.threadsPerItem() == 1
        ? builder.threadCount()
        : builder.coordinate(Op.LOCAL_SIZE, 0);
  }

  /**
   * @param independent whether the turns may run side by side in a vector
   */
  void forEachThread(boolean independent, Consumer<Turn> body) {
    if (shape.inStrips()) {
      Value first = builder.get(strip);
      List<Value> start = indexOf(first);
      forColumns(
          builder.i32(shape.stripWidth()),
          independent,
          slot -> {
            List<Value> index =
                List.of(builder.op(Op.ADD, start.get(0), slot), start.get(1), start.get(2));
            body.accept(new Turn(builder.op(Op.ADD, first, slot), slot, index));
          });
    } else if (shape.isSerial()) {
      forWholeBlock(independent, body);
    } else if (shape.threadsPerItem() == 1) {
      body.accept(onlyTurn());
    } else {
      builder.times(
          builder.i32(shape.threadsPerItem()),
          slot -> {
            // Neighbouring work-items run neighbouring threads, so that accesses still coalesce.
            Value rank = builder.op(Op.ADD, builder.op(Op.MUL, slot, itemCount()), item());
            builder.when(
                builder.op(Op.LT_U, rank, builder.threadCount()),
                () -> body.accept(new Turn(rank, slot, indexOf(rank))));
          });
    }
  }

  /** The turn of a work-item that has one thread. */
  Turn onlyTurn() {
    return new Turn(item(), builder.i32(0), localIds());
  }

  private void forWholeBlock(boolean independent, Consumer<Turn> body) {
    builder.times(
        builder.op(Op.MUL, size(1), size(2)),
        row -> {
          Value first = builder.op(Op.MUL, row, size(0));
          Value y = builder.op(Op.REM_U, row, size(1));
          Value z = builder.op(Op.DIV_U, row, size(1));
          forColumns(
              size(0),
              independent,
              x -> {
                Value rank = builder.op(Op.ADD, first, x);
                body.accept(new Turn(rank, rank, List.of(x, y, z)));
              });
        });
  }

  private void forColumns(Value count, boolean independent, Consumer<Value> body) {
    Variable column = builder.variable(builder.i32(0));
    Block header = builder.graph().newBlock();
    builder.jump(header);
    builder.moveTo(header);
    Value x = builder.get(column);
    body.accept(x);
    builder.set(column, builder.op(Op.ADD, x, 1));
    Value more = builder.op(Op.LT_U, builder.get(column), count);
    Block after = builder.graph().newBlock();
    builder.branch(more, header, after, independent ? lanesFor(count) : null);
    builder.moveTo(after);
  }

  private Detail.Lanes lanesFor(Value count) {
    boolean fillsVectors = count.isConstant() && count.immediate() % MAX_LANES == 0;
    return new Detail.Lanes(
        shape.order() == ThreadOrder.SCALAR_STRIPS ? 1 : fillsVectors ? MAX_LANES : 0, true);
  }

  /** Builds a step to the next strip, and returns whether there is one. */
  Value nextStrip() {
    builder.set(strip, builder.op(Op.ADD, builder.get(strip), shape.stripWidth()));
    return builder.op(Op.LT_U, builder.get(strip), shape.maxThreads());
  }

  private Value size(int axis) {
    Dim3 exact = shape.exact();
    return exact != null ? builder.i32(exact.get(axis)) : builder.coordinate(Op.BLOCK_SIZE, axis);
  }

  private List<Value> localIds() {
    Dim3 exact = shape.exact();
    return IntStream.range(0, 3)
        .mapToObj(
            axis ->
                exact != null && exact.get(axis) == 1
                    ? builder.i32(0)
                    : builder.coordinate(Op.LOCAL_ID, axis))
        .toList();
  }

  private Value rankOf(List<Value> index) {
    Value row = builder.op(Op.ADD, builder.op(Op.MUL, index.get(2), size(1)), index.get(1));
    return builder.op(Op.ADD, builder.op(Op.MUL, row, size(0)), index.get(0));
  }

  private List<Value> indexOf(Value rank) {
    Value row = builder.op(Op.DIV_U, rank, size(0));
    return List.of(
        builder.op(Op.REM_U, rank, size(0)),
        builder.op(Op.REM_U, row, size(1)),
        builder.op(Op.DIV_U, row, size(1)));
  }
}
