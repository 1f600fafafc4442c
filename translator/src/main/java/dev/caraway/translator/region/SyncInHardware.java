package dev.caraway.translator.region;

import dev.caraway.translator.backend.HardwareSync;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.pass.PromoteVariables;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Leaves synchronisation to a device whose threads wait for each other as CUDA's do. No sync is
 * left afterwards, so the whole kernel is one region.
 */
public final class SyncInHardware {
  private final HardwareSync hardware;
  private final boolean inOrder;
  private final int stride;

  /** The words that lanes show each other, where an operation has no instruction of its own. */
  private final Workspace.Area board;

  /** The mask or the sum that the latest sync gave. */
  private final Variable result = new Variable(Type.I32);

  private SyncInHardware(HardwareSync hardware, boolean inOrder, int stride, Workspace.Area board) {
    this.hardware = hardware;
    this.inOrder = inOrder;
    this.stride = stride;
    this.board = board;
  }

  /** Whether the graph counts on the hardware's threads being CUDA's, one for one. */
  public static boolean isNeeded(Graph graph) {
    return graph.contains(value -> value.op() == Op.SYNC || value.op() == Op.VOLATILE_ASSEMBLY);
  }

  /**
   * Returns the workspace that the code now uses. Empty if the hardware cannot run the kernel, or
   * if the kernel could wait for ever at a barrier, which only the scheduler can report.
   */
  public static Optional<Workspace> run(
      Graph graph, HardwareSync hardware, BlockShape shape, Workspace.Needs needs) {
    if (isNeeded(graph) && (shape.threadsPerItem() != 1 || !hardware.schedulesLanesApart())) {
      return Optional.empty();
    }
    SyncPoints points = new SyncPoints(graph);
    if (!points.barriersAreWholeBlock()) {
      return Optional.empty();
    }
    Reconvergence barriers = new Reconvergence(graph, points, Detail.Sync::isBlockWide);
    boolean inOrder =
        !points.any(Detail.Sync::isBlockWide)
            || Uniformity.ofBlock(graph, barriers, barriers, shape).syncsInOrder();
    boolean waitsInWarp =
        points.any(kind -> kind == Detail.Sync.WARP)
            || graph.contains(value -> value.has(Detail.Assembly.Trait.WAITS_FOR_LANES));
    if (!inOrder && (points.barrierNumbers() != 1 || waitsInWarp)) {
      return Optional.empty();
    }
    Workspace workspace = new Workspace(needs, shape, false, false);
    int stride = shape.paddedThreads();
    Workspace.Area board = workspace.area("exchange", 4 * stride * points.sharedWords());
    Rewriter.rewrite(graph, new SyncInHardware(hardware, inOrder, stride, board)::rewrite);
    PromoteVariables.run(graph);
    return Optional.of(workspace);
  }

  private @Nullable List<Value> rewrite(Builder builder, Value value) {
    return switch (value.op()) {
      case SYNC -> {
        synchronize(builder, value);
        yield List.of();
      }
      case PEEK -> {
        Value warp = builder.op(Op.AND, builder.coordinate(Op.THREAD_RANK, 0), -32);
        Value rank = builder.op(Op.OR, warp, builder.op(Op.AND, value.operand(0), 31));
        Value index = builder.op(Op.ADD, rank, builder.op(Op.MUL, value.operand(1), stride));
        yield List.of(board.load(builder, Type.I32, index));
      }
      case MEMBERS, BARRIER_SUM -> List.of(builder.get(result));
      default -> null;
    };
  }

  private void synchronize(Builder builder, Value sync) {
    switch (SyncPoints.kindOf(sync)) {
      case BARRIER, ARRIVE -> {
        if (inOrder) {
          builder.emit(Op.BARRIER, Type.VOID);
        } else {
          hardware.barrierAnywhere(builder);
        }
      }
      case BARRIER_SUM ->
          builder.set(result, hardware.countAtBarrier(builder, sync.operand(2), inOrder));
      case CONVERGE -> builder.set(result, hardware.activeLanes(builder));
      case WARP -> {
        Value mask = sync.operand(0);
        hardware.waitForLanes(builder, mask);
        for (int i = 1; i < sync.operands().size(); i++) {
          board.store(
              builder,
              builder.op(Op.ADD, builder.coordinate(Op.THREAD_RANK, 0), (i - 1L) * stride),
              sync.operand(i));
        }
        if (sync.operands().size() > 1) {
          hardware.waitForLanes(builder, mask);
          builder.set(result, hardware.liveLanes(builder, mask));
        }
      }
      case YIELD -> {}
      case TEAM -> throw new IllegalStateException("sub-groups are not used with inline PTX");
    }
  }
}
