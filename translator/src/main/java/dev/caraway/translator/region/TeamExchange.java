package dev.caraway.translator.region;

import dev.caraway.translator.backend.SharedWords;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.WarpOperation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a sub-group's calls in the lockstep skeleton, which a work-item follows even when its
 * thread has exited. So the whole sub-group is always there.
 */
final class TeamExchange {
  private final WorkItem item;
  private final Builder builder;
  private final Variable word = new Variable(Type.I32);
  private final Variable sourceLane = new Variable(Type.I32);
  private final Variable result = new Variable(Type.I32);

  /** Two rows of a word for each team, which take turns so that one barrier is enough. */
  private Workspace.@Nullable Area rows;

  private final Variable rowStart = new Variable(Type.I32);

  TeamExchange(WorkItem item) {
    this.item = item;
    builder = item.builder;
  }

  /** Keeps the operands of a {@link Detail.Sync#TEAM} that the thread has reached. */
  void post(List<Value> operands) {
    builder.set(word, operands.get(0));
    builder.set(sourceLane, operands.get(2));
  }

  /**
   * @param present whether the work-item's thread is at the sync
   */
  void run(Value sync, Region after, Value present) {
    Detail.SubGroupCall function =
        after.entry.instructions().stream()
            .filter(value -> value.op() == Op.TEAM_RESULT)
            .findFirst()
            .orElseThrow()
            .detail(Detail.SubGroupCall.class);
    builder.set(
        result,
        switch (function) {
          case BARRIER -> Teams.call(builder, function, true);
          case SHUFFLE ->
              Teams.call(builder, function, false, builder.get(word), builder.get(sourceLane));
          default ->
              combine(
                  WarpOperation.Kind.valueOf(function.name()),
                  builder.select(
                      present, builder.get(word), builder.i32(sync.operand(1).immediate())),
                  (int) sync.operand(2).immediate());
        });
  }

  Value result() {
    return builder.get(result);
  }

  private Value combine(WarpOperation.Kind kind, Value own, int size) {
    Value ofTeam = Teams.combine(builder, kind, own, size);
    if (size == Teams.WARP) {
      return ofTeam;
    }
    int teams = item.shape.paddedThreads() / size;
    Workspace.Area area = rows != null ? rows : item.workspace.area("teams", 2 * 4 * teams);
    rows = area;
    builder.set(rowStart, builder.op(Op.XOR, builder.get(rowStart), teams));
    Value rank = item.threads.item();
    builder.when(
        builder.op(Op.EQ, builder.op(Op.AND, rank, size - 1), 0),
        () -> area.store(builder, placeOf(rank, size), ofTeam));
    item.barrier();
    Value first = placeOf(builder.op(Op.AND, item.threads.item(), -Teams.WARP), size);
    return new SharedWords(builder)
        .combineTeams(
            kind,
            size,
            lane -> area.load(builder, Type.I32, builder.op(Op.ADD, first, lane / size)));
  }

  private Value placeOf(Value rank, int size) {
    Value team = builder.op(Op.SHR_U, rank, Integer.numberOfTrailingZeros(size));
    return builder.op(Op.ADD, builder.get(rowStart), team);
  }
}
