package dev.caraway.translator.region;

import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.pass.ReportFaults;

/**
 * Makes a launch fail if its sub-groups are not the runs of consecutive threads that its code
 * counts on. OpenCL leaves their width and their members to the driver.
 */
public final class CheckSubGroups {
  private CheckSubGroups() {}

  public static void run(Graph graph, BlockShape shape, int width, ReportFaults faults) {
    String description =
        "the driver's sub-groups are not runs of %s work-items; use --override subGroupWidth=0"
            .formatted(width);
    int fault =
        faults.numberOf(new Fault(Fault.Kind.DEVICE_FAILURE, description, graph.position()));
    Value first = graph.entry().instructions().get(0);
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (value.equals(first)) {
            check(
                builder, new ThreadLoop(builder, shape).item(), Math.min(width, Teams.WARP), fault);
          }
          return null;
        });
  }

  /** Only a wrong width ends the work-item: all of the group see that, so none waits for it. */
  private static void check(Builder builder, Value rank, int teamSize, int fault) {
    Value size = builder.i32(teamSize);
    Value width = Teams.call(builder, Detail.SubGroupCall.HAS_WIDTH, true, size);
    Value place = Teams.call(builder, Detail.SubGroupCall.HAS_PLACE, false, rank, size);
    builder.when(
        builder.op(Op.EQ, builder.op(Op.AND, width, place), 0),
        () -> ReportFaults.record(builder, builder.i32(fault), rank, builder.i64(0)));
    builder.when(builder.op(Op.EQ, width, 0), builder::exit);
  }
}
