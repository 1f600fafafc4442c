package dev.caraway.translator.region;

import dev.caraway.translator.Position;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/** The graph of one work-item while it is built, and the parts that every skeleton needs. */
final class WorkItem {
  final Builder builder;
  final BlockShape shape;
  final Workspace workspace;
  final ThreadLoop threads;

  private final boolean oneBarrier;
  private final Variable resumeAt = new Variable(Type.I32);
  private final List<Block> continuations = new ArrayList<>();
  private final Block hub;
  private final Block start;
  private Block prologue;
  private boolean prologueWritesSharedState;

  /**
   * @param oneBarrier whether to have the only barrier at the top of a loop around everything
   */
  WorkItem(Position position, BlockShape shape, Workspace workspace, boolean oneBarrier) {
    this.shape = shape;
    this.workspace = workspace;
    this.oneBarrier = oneBarrier;
    builder = new Builder(new Graph(position));
    threads = new ThreadLoop(builder, shape);
    prologue = builder.block();
    hub = builder.graph().newBlock();
    start = builder.graph().newBlock();
    builder.moveTo(start);
  }

  /** Adds to the code that runs first. What it writes is seen by the whole group afterwards. */
  void initialize(Runnable code) {
    Block current = builder.block();
    builder.moveTo(prologue);
    code.run();
    prologue = builder.block();
    prologueWritesSharedState = true;
    builder.moveTo(current);
  }

  /** Waits for the group. Only variables, not values, may be used across it. */
  void barrier() {
    if (shape.isSerial()) {
      return;
    }
    if (!oneBarrier) {
      builder.emit(Op.BARRIER, Type.VOID);
      return;
    }
    Block continuation = builder.graph().newBlock();
    continuations.add(continuation);
    builder.set(resumeAt, builder.i32(continuations.size()));
    builder.jump(hub);
    builder.moveTo(continuation);
  }

  Graph finish() {
    builder.moveTo(prologue);
    if (continuations.isEmpty()) {
      if (prologueWritesSharedState && !shape.isSerial()) {
        builder.emit(Op.BARRIER, Type.VOID);
      }
      builder.jump(start);
    } else {
      builder.jump(hub);
      builder.moveTo(hub);
      builder.emit(Op.BARRIER, Type.VOID);
      for (int i = 0; i < continuations.size(); i++) {
        builder.jumpIf(builder.op(Op.EQ, builder.get(resumeAt), i + 1L), continuations.get(i));
      }
      builder.jump(start);
    }
    return builder.graph();
  }
}
