package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;

/** The graph of one work-item while it is built, and the parts that every skeleton needs. */
final class WorkItem {
  final Builder builder;
  final BlockShape shape;
  final Workspace workspace;
  final ThreadLoop threads;

  private final Block start;
  private Block prologue;
  private boolean prologueIsShared;

  WorkItem(Graph thread, BlockShape shape, Workspace workspace) {
    this.shape = shape;
    this.workspace = workspace;
    builder = new Builder(new Graph(thread.position(), thread.budget()));
    threads = new ThreadLoop(builder, shape);
    prologue = builder.block();
    start = builder.graph().newBlock();
    builder.moveTo(start);
  }

  /**
   * Adds to the code that runs first.
   *
   * @param shared whether other work-items must see what it writes
   */
  void initialize(boolean shared, Runnable code) {
    Block current = builder.block();
    builder.moveTo(prologue);
    code.run();
    prologue = builder.block();
    prologueIsShared |= shared;
    builder.moveTo(current);
  }

  /** Waits for the group. Only variables, not values, may be used across it. */
  void barrier() {
    if (!shape.isSerial()) {
      builder.emit(Op.BARRIER, Type.VOID);
    }
  }

  /** Ends the work-item, unless it has another strip of threads to run. */
  void exit() {
    if (shape.inStrips()) {
      builder.jumpIf(threads.nextStrip(), start);
    }
    builder.exit();
  }

  Graph finish() {
    builder.moveTo(prologue);
    if (prologueIsShared) {
      barrier();
    }
    builder.jump(start);
    return builder.graph();
  }
}
