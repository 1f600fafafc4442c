package dev.caraway.translator.region;

import dev.caraway.translator.Target;
import dev.caraway.translator.backend.SharedWords;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Detail.SubGroupCall;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.WarpOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Lets {@link Teams} do a warp's exchanges, and leaves to memory those that they cannot.
 *
 * <p>Where a whole warp is proved to be there, the threads make the calls themselves and the sync
 * is gone. Where lanes may have exited, as after a failed check, the skeleton makes them.
 */
public final class UseSubGroups {
  private final Teams teams;

  /** What is built in place of a sync, or of one of its readers. */
  private final Map<Value, Function<Builder, List<Value>>> forms = new HashMap<>();

  private UseSubGroups(Teams teams) {
    this.teams = teams;
  }

  public static boolean mayApply(Graph graph) {
    return graph.contains(
        value -> value.detail() == Detail.Sync.WARP || value.detail() == Detail.Sync.CONVERGE);
  }

  public static void run(Graph graph, Target target, BlockShape shape) {
    UseSubGroups pass = new UseSubGroups(new Teams(target, shape));
    if (shape.threadsPerItem() == 1 && shape.rowsAreWarps()) {
      SyncPoints points = new SyncPoints(graph);
      Optional<LockstepPlan> plan = LockstepPlan.of(graph, points, shape);
      if (plan.isPresent() && !plan.get().inTiles) {
        WarpMeetings meetings = new WarpMeetings(graph, points, plan.get(), shape);
        for (WarpMeetings.Meeting meeting : meetings.all()) {
          if (meeting.isWhole()) {
            pass.callInThreads(meeting, meetings);
          } else {
            pass.callInSkeleton(meeting, meetings);
          }
        }
      }
    }
    Rewriter.rewrite(graph, pass::rewrite);
  }

  /** The scheduler would not keep a warp's lanes together at calls that it knows nothing of. */
  public static boolean staysInLockstep(Graph graph, BlockShape shape) {
    return !graph.contains(
            value -> value.op() == Op.SUB_GROUP || value.detail() == Detail.Sync.TEAM)
        || LockstepPlan.of(graph, new SyncPoints(graph), shape)
            .filter(plan -> !plan.inTiles)
            .isPresent();
  }

  private @Nullable List<Value> rewrite(Builder builder, Value value) {
    Function<Builder, List<Value>> form = forms.get(value);
    return form == null ? null : form.apply(builder);
  }

  private void callInThreads(WarpMeetings.Meeting meeting, WarpMeetings meetings) {
    Value sync = meeting.sync();
    boolean needsWords = false;
    for (Value reader : meeting.readers()) {
      boolean same = meetings.isSameInWarp(reader);
      if (reader.op() == Op.MEMBERS) {
        replace(reader, builder -> maskOf(builder, sync));
      } else if (!teams.canServe(sync, reader)) {
        needsWords = true;
      } else if (reader.op() == Op.PEEK) {
        replace(
            reader,
            builder ->
                Teams.call(
                    builder, SubGroupCall.SHUFFLE, same, wordFor(sync, reader), reader.operand(0)));
      } else if (teams.areWarps()) {
        replace(reader, builder -> ofMembers(builder, sync, reader, ofTeam(builder, sync, reader)));
      } else {
        combineInTwoLevels(sync, reader);
        needsWords = true;
      }
    }
    if (!needsWords) {
      dropSync(
          meeting,
          teams.areWarps() && teams.areSubGroups()
              ? builder -> Teams.call(builder, SubGroupCall.BARRIER, true)
              : null);
    }
  }

  /** Each team's result takes the place of its lanes' words. */
  private void combineInTwoLevels(Value sync, Value reader) {
    replaceSync(
        sync, builder -> builder.share(sync.operand(0), List.of(ofTeam(builder, sync, reader))));
    replace(
        reader,
        builder -> {
          IntFunction<Value> shared = lane -> builder.peek(builder.i32(lane), builder.i32(0));
          Value total =
              new SharedWords(builder).combineTeams(Teams.kindOf(reader), teams.size(), shared);
          return ofMembers(builder, sync, reader, total);
        });
  }

  private Value ofTeam(Builder builder, Value sync, Value reader) {
    return Teams.combine(builder, Teams.kindOf(reader), sync.operand(1), teams.size());
  }

  /** Each reader becomes a sync. In a loop that would cost more barriers than it saves. */
  private void callInSkeleton(WarpMeetings.Meeting meeting, WarpMeetings meetings) {
    Value sync = meeting.sync();
    Block next = sync.block().successor(0);
    if (!meeting.readers().stream()
        .allMatch(reader -> reader.block().equals(next) && teams.canServe(sync, reader))) {
      return;
    }
    for (Value reader : meeting.readers()) {
      boolean same = meetings.isSameInWarp(reader);
      replace(reader, builder -> readFromSkeleton(builder, sync, reader, same));
    }
    dropSync(meeting, teams.areWarps() ? UseSubGroups::askForBarrier : null);
  }

  private Value readFromSkeleton(Builder builder, Value sync, Value reader, boolean sameInWarp) {
    Value size = builder.i32(teams.size());
    Value none = builder.i32(0);
    if (reader.op() == Op.PEEK) {
      return ask(
          builder,
          SubGroupCall.SHUFFLE,
          sameInWarp,
          wordFor(sync, reader),
          none,
          reader.operand(0));
    } else if (reader.op() == Op.MEMBERS) {
      Value live = ask(builder, SubGroupCall.BALLOT, true, builder.i32(1), none, size);
      return builder.op(Op.AND, live, maskOf(builder, sync));
    }
    WarpOperation.Kind kind = Teams.kindOf(reader);
    Value neutral = builder.i32(SharedWords.neutralOf(kind));
    Value total =
        ask(builder, SubGroupCall.valueOf(kind.name()), true, sync.operand(1), neutral, size);
    return ofMembers(builder, sync, reader, total);
  }

  private static void askForBarrier(Builder builder) {
    Value none = builder.i32(0);
    ask(builder, SubGroupCall.BARRIER, true, none, none, none);
  }

  private static Value ask(
      Builder builder, SubGroupCall call, boolean sameInWarp, Value... operands) {
    builder.sync(Detail.Sync.TEAM, operands);
    return builder.emit(Op.TEAM_RESULT, Type.I32, List.of(), sameInWarp ? 1 : 0, call);
  }

  /**
   * An exchange orders no memory in PTX. Programs count on it all the same, as NVIDIA's lanes leave
   * it in step, so one that follows a store to shared memory still does. Some also count on no warp
   * getting so far ahead that it overwrites what another has yet to read, so there the whole group
   * still waits.
   *
   * @param barrier builds one for just the warp, if there is such a thing
   */
  private void dropSync(WarpMeetings.Meeting meeting, @Nullable Consumer<Builder> barrier) {
    Value sync = meeting.sync();
    boolean sharesWords = sync.operandCount() > 1;
    boolean holdsGroup = sharesWords && meeting.separatesWarps();
    if (sharesWords && !holdsGroup && !meeting.followsStore()) {
      replaceSync(sync, builder -> {});
    } else if (barrier != null && !holdsGroup) {
      replaceSync(sync, barrier);
    } else if (sharesWords) {
      replaceSync(sync, builder -> builder.share(sync.operand(0), List.of()));
    }
  }

  private static Value wordFor(Value sync, Value peek) {
    return sync.operand(1 + (int) peek.operand(1).immediate());
  }

  /** All lanes vote, but each sees only those of its own mask. */
  private static Value ofMembers(Builder builder, Value sync, Value reader, Value result) {
    return Teams.kindOf(reader) == WarpOperation.Kind.BALLOT
        ? builder.op(Op.AND, result, sync.operand(0))
        : result;
  }

  private static Value maskOf(Builder builder, Value sync) {
    return sync.detail() == Detail.Sync.CONVERGE ? builder.i32(-1) : sync.operand(0);
  }

  private void replace(Value reader, Function<Builder, Value> form) {
    forms.put(reader, builder -> List.of(form.apply(builder)));
  }

  private void replaceSync(Value sync, Consumer<Builder> form) {
    forms.put(
        sync,
        builder -> {
          form.accept(builder);
          return List.of();
        });
  }
}
