package dev.caraway.translator.region;

import dev.caraway.translator.Position;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.pass.ReportFaults;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the graph of one work-item from that of one thread: a skeleton around its regions. */
public final class MapThreads {
  /**
   * The graph of one work-item, and the memory that it uses.
   *
   * @param reliesOnRows whether the code is right only for the shape's {@code rowsAreWarps}
   */
  public record Mapping(
      Graph graph, Workspace workspace, boolean reliesOnRows, @Nullable Position scheduledFor) {}

  private MapThreads() {}

  /**
   * Whether a work-item may return whenever it likes. One that others wait for at barriers may not:
   * its threads exit, and it goes on to the last barrier.
   */
  public static boolean returnsFreely(Graph graph, BlockShape shape) {
    return shape.isSerial() || !synchronises(graph);
  }

  private static boolean synchronises(Graph graph) {
    return graph.contains(value -> value.op() == Op.SYNC);
  }

  /**
   * Uses the lockstep skeleton where that is proved right, and the scheduler otherwise.
   *
   * @param begun the workspace, if the graph already uses one
   * @param stopsAfterFault whether the threads already exit once a fault is recorded
   */
  public static Mapping run(
      Graph graph,
      BlockShape shape,
      Workspace.Needs needs,
      @Nullable Workspace begun,
      boolean stopsAfterFault) {
    SyncPoints points = new SyncPoints(graph);
    Optional<LockstepPlan> plan = LockstepPlan.of(graph, points, shape);
    if (plan.isEmpty() && shape.inStrips()) {
      throw new IllegalStateException("strips need lockstep");
    }
    if (plan.isEmpty() && !returnsFreely(graph, shape) && !stopsAfterFault) {
      // The scheduler has a fault of its own: a deadlock.
      ReportFaults.stopAfterFault(graph, true);
      points = new SyncPoints(graph);
    }
    Position scheduledFor = plan.isEmpty() ? reasonToSchedule(graph) : null;
    boolean persistent = plan.isEmpty() && needs.pollsOtherBlocks();
    Workspace workspace =
        begun != null ? begun : new Workspace(needs, shape, synchronises(graph), persistent);
    WorkItem item = new WorkItem(graph, shape, workspace);
    if (plan.isPresent()) {
      new Lockstep(item, points, plan.get()).build();
    } else {
      new ThreadScheduler(item, points).build();
    }
    return new Mapping(
        item.finish(),
        workspace,
        plan.isPresent()
            && (points.any(kind -> !kind.isBlockWide())
                || graph.contains(value -> value.op() == Op.SUB_GROUP)),
        scheduledFor);
  }

  /** A loop that polls, or else the first sync. */
  private static @Nullable Position reasonToSchedule(Graph graph) {
    return graph.instructions().stream()
        .filter(value -> value.op() == Op.SYNC)
        .min(Comparator.comparing(sync -> sync.detail() != Detail.Sync.YIELD))
        .map(Value::position)
        .orElse(null);
  }
}
