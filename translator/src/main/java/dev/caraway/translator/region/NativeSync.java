package dev.caraway.translator.region;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.List;
import java.util.Optional;

/** Leaves synchronisation to NVIDIA's hardware, whose threads wait for each other as CUDA's do. */
final class NativeSync {
  private final SyncPoints points;
  private final boolean inOrder;

  private NativeSync(SyncPoints points, boolean inOrder) {
    this.points = points;
    this.inOrder = inOrder;
  }

  /** Empty if the kernel could wait for ever at a barrier, which only the scheduler can report. */
  static Optional<NativeSync> of(Graph graph, SyncPoints points, BlockShape shape) {
    if (!points.barriersAreWholeBlock()) {
      return Optional.empty();
    }
    Reconvergence barriers = new Reconvergence(graph, points, Detail.Sync::isBlockWide);
    boolean inOrder =
        !points.any(Detail.Sync::isBlockWide)
            || Uniformity.ofBlock(graph, barriers, barriers, shape).syncsInOrder();
    boolean waitsInWarp =
        points.any(kind -> kind == Detail.Sync.WARP)
            || graph.contains(
                value ->
                    value.op() == Op.VOLATILE_ASSEMBLY
                        && value.detail(Detail.Assembly.class).text().contains(".sync"));
    return inOrder || (points.barrierNumbers() == 1 && !waitsInWarp)
        ? Optional.of(new NativeSync(points, inOrder))
        : Optional.empty();
  }

  void rewrite(Graph graph, Workspace workspace, BlockShape shape) {
    int stride = shape.paddedThreads();
    int words = points.sharedWords();
    Workspace.Area board = workspace.area("exchange", 4 * stride * words);
    Variable result = new Variable(Type.I32);
    Rewriter.rewrite(
        graph,
        (builder, value) ->
            switch (value.op()) {
              case SYNC -> {
                synchronize(builder, value, result, board, stride);
                yield List.of();
              }
              case PEEK -> {
                Value warp = builder.op(Op.AND, builder.coordinate(Op.THREAD_RANK, 0), -32);
                Value rank = builder.op(Op.OR, warp, builder.op(Op.AND, value.operand(0), 31));
                yield List.of(
                    board.load(
                        builder,
                        Type.I32,
                        builder.op(Op.ADD, rank, builder.op(Op.MUL, value.operand(1), stride))));
              }
              case MEMBERS, BARRIER_SUM -> List.of(builder.get(result));
              default -> null;
            });
  }

  private void synchronize(
      Builder builder, Value sync, Variable result, Workspace.Area board, int stride) {
    String barrier = inOrder ? "bar" : "barrier";
    switch (SyncPoints.kindOf(sync)) {
      case BARRIER, ARRIVE -> {
        if (inOrder) {
          builder.emit(Op.BARRIER, Type.VOID);
        } else {
          run(builder, "barrier.sync 0;", List.of());
        }
      }
      case BARRIER_SUM ->
          builder.set(
              result,
              ask(
                  builder,
                  "{ .reg .pred p; setp.ne.u32 p, %1, 0; " + barrier + ".red.popc.u32 %0, 0, p; }",
                  List.of(sync.operand(2))));
      case CONVERGE -> builder.set(result, ask(builder, "activemask.b32 %0;", List.of()));
      case WARP -> {
        List<Value> mask = List.of(sync.operand(0));
        run(builder, "bar.warp.sync %0;", mask);
        for (int i = 1; i < sync.operands().size(); i++) {
          board.store(
              builder,
              builder.op(Op.ADD, builder.coordinate(Op.THREAD_RANK, 0), (i - 1L) * stride),
              sync.operand(i));
        }
        if (sync.operands().size() > 1) {
          run(builder, "bar.warp.sync %0;", mask);
          builder.set(
              result,
              ask(
                  builder,
                  "{ .reg .pred p; setp.eq.u32 p, 0, 0; vote.sync.ballot.b32 %0, p, %1; }",
                  mask));
        }
      }
      case YIELD -> {}
    }
  }

  private static void run(Builder builder, String text, List<Value> operands) {
    builder.assembly(Op.VOLATILE_ASSEMBLY, text, List.of(), operands);
  }

  private static Value ask(Builder builder, String text, List<Value> operands) {
    return builder.assembly(Op.VOLATILE_ASSEMBLY, text, List.of(Type.I32), operands).get(0);
  }
}
