package dev.caraway.translator.region;

import dev.caraway.translator.backend.SharedWords;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.WarpOperation;
import java.util.ArrayList;
import java.util.List;

/**
 * The memory through which lanes in lockstep show each other words.
 *
 * <p>It has two boards, because a thread posts its next words while others still read its last.
 * Work-items use them in turn, which costs one barrier for each exchange. A work-item that runs the
 * whole block copies one to the other instead, so that its addresses stay simple enough to
 * vectorise. Each thread also posts the count of its exchanges, which tells the live lanes from
 * those that have exited.
 */
final class WarpBoards {
  private final WorkItem item;
  private final Builder builder;
  private final int words;
  private final boolean tracksExits;
  private final int stride;
  private final List<Workspace.Area> boards = new ArrayList<>();
  private final Cell count;
  private final Cell mask;

  WarpBoards(WorkItem item, int words, boolean tracksExits) {
    this.item = item;
    this.words = words;
    this.tracksExits = tracksExits;
    builder = item.builder;
    stride = item.shape.paddedThreads();
    int bytes = 4 * stride * rows();
    if (item.shape.isSerial()) {
      boards.addAll(
          List.of(item.workspace.area("posted", bytes), item.workspace.area("shown", bytes)));
      count = Cell.of(new Variable(Type.I32));
    } else {
      boards.add(item.workspace.area("exchange", 2 * bytes));
      count = item.workspace.cell(Type.I32);
    }
    mask = item.workspace.cell(Type.I32);
    if (!item.shape.isSerial() || tracksExits) {
      item.initialize(false, () -> item.threads.forEachThread(true, this::reset));
    }
  }

  private int rows() {
    return words + (tracksExits ? 1 : 0);
  }

  private void reset(ThreadLoop.Turn turn) {
    count.store(builder, turn, builder.i32(0));
    if (tracksExits) {
      write(builder.i32(0), words, turn, builder.i32(0));
      if (!item.shape.isSerial()) {
        write(builder.i32(1), words, turn, builder.i32(0));
      }
    }
  }

  /**
   * @param keepMask whether the kernel asks for the members of this sync
   */
  void post(Value lanes, List<Value> values, boolean keepMask, ThreadLoop.Turn turn) {
    Value number = builder.i32(1);
    if (!item.shape.isSerial()) {
      number = builder.op(Op.ADD, count.load(builder, turn), 1);
      count.store(builder, turn, number);
    }
    for (int i = 0; i < values.size(); i++) {
      write(number, i, turn, values.get(i));
    }
    if (tracksExits) {
      write(number, words, turn, number);
    }
    if (keepMask) {
      mask.store(builder, turn, lanes);
    }
  }

  void threadEnds(ThreadLoop.Turn turn) {
    if (tracksExits && item.shape.isSerial()) {
      write(builder.i32(0), words, turn, builder.i32(0));
    }
  }

  /** Runs once for the work-item, between the posting and the reading of that many words. */
  void show(int posted) {
    if (!item.shape.isSerial()) {
      return;
    }
    builder.times(
        builder.threadCount(),
        rank -> {
          for (int row = 0; row < rows(); row++) {
            if (row < posted || row == words) {
              Value index = builder.op(Op.ADD, rank, (long) row * stride);
              boards.get(1).store(builder, index, boards.get(0).load(builder, Type.I32, index));
            }
          }
        });
  }

  /** What a PEEK gives, with its operands as the turn has them. */
  Value peek(Value reader, List<Value> operands, ThreadLoop.Turn turn) {
    Value lane = operands.get(0);
    // Both are the same rank, but for a butterfly this one folds to a single operation.
    Value flips = builder.op(Op.XOR, lane, builder.op(Op.AND, turn.rank(), 31));
    Value rank =
        reader.operand(0).op() == Op.XOR
            ? builder.op(Op.XOR, turn.rank(), builder.op(Op.AND, flips, 31))
            : rankOf(lane, turn);
    return read(rank, reader.immediate(), operands.get(1), turn);
  }

  private Value rankOf(Value lane, ThreadLoop.Turn turn) {
    return builder.op(Op.OR, builder.op(Op.AND, turn.rank(), -32), builder.op(Op.AND, lane, 31));
  }

  /** The constant stays outside, so that a driver can load neighbouring words at once. */
  private Value read(Value rank, long further, Value word, ThreadLoop.Turn turn) {
    Workspace.Area board = boards.get(boards.size() - 1);
    Value index = indexOf(count.load(builder, turn), word, rank);
    Value offset =
        builder.op(Op.ADD, builder.op(Op.MUL, index, Integer.BYTES), further * Integer.BYTES);
    return builder.load(board.space(), Type.I32, board.address(builder, offset));
  }

  Value combine(WarpOperation.Kind kind, ThreadLoop.Turn turn) {
    return new SharedWords(builder)
        .combine(kind, members(turn), lane -> read(rankOf(lane, turn), 0, builder.i32(0), turn));
  }

  Value members(ThreadLoop.Turn turn) {
    Value lanes =
        item.shape.rowsAreWarps()
            ? builder.i32(32)
            : builder.op(
                Op.MIN_U,
                builder.op(Op.SUB, builder.threadCount(), builder.op(Op.AND, turn.rank(), -32)),
                32);
    Variable live =
        builder.variable(
            builder.op(Op.SHR_U, builder.i32(-1), builder.op(Op.SUB, builder.i32(32), lanes)));
    if (tracksExits) {
      Value number = item.shape.isSerial() ? builder.i32(1) : count.load(builder, turn);
      builder.times(
          lanes,
          lane -> {
            Value gone =
                builder.resize(
                    builder.op(
                        Op.NE, read(rankOf(lane, turn), 0, builder.i32(words), turn), number),
                    Type.I32,
                    false);
            builder.set(
                live, builder.op(Op.XOR, builder.get(live), builder.op(Op.SHL, gone, lane)));
          });
    }
    return builder.op(Op.AND, builder.get(live), mask.load(builder, turn));
  }

  private void write(Value number, int word, ThreadLoop.Turn turn, Value value) {
    boards.get(0).store(builder, indexOf(number, builder.i32(word), turn.rank()), value);
  }

  private Value indexOf(Value number, Value word, Value rank) {
    Value board =
        item.shape.isSerial()
            ? builder.i32(0)
            : builder.op(Op.MUL, builder.op(Op.AND, number, 1), rows());
    return builder.op(Op.ADD, rank, builder.op(Op.MUL, builder.op(Op.ADD, board, word), stride));
  }
}
