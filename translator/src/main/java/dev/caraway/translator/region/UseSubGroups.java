package dev.caraway.translator.region;

import dev.caraway.translator.Target;
import dev.caraway.translator.backend.SharedWords;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.WarpOperation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Lets sub-groups do the exchanges of whole warps, and leaves the others to memory.
 *
 * <p>A <em>team</em> is the lanes of a warp that share a sub-group. What stays within a team needs
 * no sync. A ballot or a reduction across several keeps its sync, and shares each team's result.
 */
public final class UseSubGroups {
  private static final int LANES = 32;

  private final Target target;
  private final BlockShape shape;
  private final int teamSize;

  /** What is built in place of a sync, or of one of its readers. */
  private final Map<Value, Function<Builder, List<Value>>> forms = new HashMap<>();

  private UseSubGroups(Target target, BlockShape shape) {
    this.target = target;
    this.shape = shape;
    teamSize = Math.min(target.subGroupWidth(), LANES);
  }

  public static boolean mayApply(Graph graph) {
    return graph.contains(
        value -> value.detail() == Detail.Sync.WARP || value.detail() == Detail.Sync.CONVERGE);
  }

  public static void run(Graph graph, Target target, BlockShape shape) {
    UseSubGroups pass = new UseSubGroups(target, shape);
    if (shape.threadsPerItem() == 1 && shape.rowsAreWarps()) {
      SyncPoints points = new SyncPoints(graph);
      if (LockstepPlan.of(graph, points, shape).isPresent()) {
        WholeWarps warps = new WholeWarps(graph, points, shape);
        warps.meetings().forEach(meeting -> pass.chooseForms(meeting, warps));
      }
    }
    Rewriter.rewrite(graph, pass::rewrite);
  }

  /** The scheduler would not keep a warp's lanes together at calls that it knows nothing of. */
  public static boolean staysInLockstep(Graph graph, BlockShape shape) {
    return !graph.contains(value -> value.op() == Op.SUB_GROUP)
        || LockstepPlan.of(graph, new SyncPoints(graph), shape).isPresent();
  }

  private @Nullable List<Value> rewrite(Builder builder, Value value) {
    Function<Builder, List<Value>> form = forms.get(value);
    if (form != null) {
      return form.apply(builder);
    }
    return value.op() == Op.COMBINE
        ? List.of(
            new SharedWords(builder).combine(kindOf(value), builder.emit(Op.MEMBERS, Type.I32)))
        : null;
  }

  private void chooseForms(WholeWarps.Meeting meeting, WholeWarps warps) {
    Value sync = meeting.sync();
    boolean needsWords = false;
    for (Value reader : meeting.readers()) {
      boolean same = warps.isSameInWarp(reader);
      if (reader.op() == Op.MEMBERS) {
        replace(reader, builder -> maskOf(builder, sync));
      } else if (reader.op() == Op.PEEK && canShuffle(reader)) {
        replace(reader, builder -> shuffle(builder, sync, reader, same));
      } else if (reader.op() != Op.COMBINE || !canCombine(sync, kindOf(reader))) {
        needsWords = true;
      } else if (teamSize == LANES) {
        replace(
            reader,
            builder -> ofMembers(builder, sync, reader, combine(builder, sync, reader, true)));
      } else {
        combineInTwoLevels(sync, reader);
        needsWords = true;
      }
    }
    if (!needsWords) {
      dropSync(meeting);
    }
  }

  /**
   * An exchange orders no memory in PTX. Programs count on it all the same, as NVIDIA's lanes leave
   * it in step, so one that follows a store to shared memory still does.
   */
  private void dropSync(WholeWarps.Meeting meeting) {
    Value sync = meeting.sync();
    boolean ordersMemory = sync.operandCount() < 2 || meeting.followsStore();
    if (!ordersMemory) {
      replaceSync(sync, builder -> {});
    } else if (target.subGroupWidth() == LANES) {
      replaceSync(sync, builder -> call(builder, Detail.SubGroupCall.BARRIER, true));
    } else if (sync.operandCount() > 1) {
      replaceSync(sync, builder -> builder.share(sync.operand(0), List.of()));
    }
  }

  private void combineInTwoLevels(Value sync, Value reader) {
    replaceSync(
        sync,
        builder -> builder.share(sync.operand(0), List.of(combine(builder, sync, reader, false))));
    replace(
        reader,
        builder ->
            ofMembers(
                builder,
                sync,
                reader,
                new SharedWords(builder).combineTeams(kindOf(reader), teamSize)));
  }

  private boolean canShuffle(Value peek) {
    return target.has(Target.Extension.SUB_GROUP_SHUFFLE)
        && peek.operand(1).isConstant()
        && (teamSize == LANES || SourceLanes.stayInTeam(peek.operand(0), teamSize, shape));
  }

  /** OpenCL's own reductions span a sub-group, and have no logical operators. */
  private boolean canCombine(Value sync, WarpOperation.Kind kind) {
    boolean spansTeam = target.subGroupWidth() == teamSize;
    boolean shuffles = target.has(Target.Extension.SUB_GROUP_SHUFFLE);
    boolean fullMask = sync.operand(0).isConstant(Type.I32.mask());
    return switch (kind) {
      case BALLOT -> spansTeam || target.has(Target.Extension.SUB_GROUP_BALLOT);
      case REDUCE_AND, REDUCE_OR, REDUCE_XOR -> fullMask && shuffles;
      default -> fullMask && (spansTeam || shuffles);
    };
  }

  private static Value shuffle(Builder builder, Value sync, Value peek, boolean sameInWarp) {
    Value word = sync.operand(1 + (int) peek.operand(1).immediate());
    return call(builder, Detail.SubGroupCall.SHUFFLE, sameInWarp, word, peek.operand(0));
  }

  private Value combine(Builder builder, Value sync, Value reader, boolean sameInWarp) {
    Detail.SubGroupCall function = Detail.SubGroupCall.valueOf(kindOf(reader).name());
    return function == Detail.SubGroupCall.BALLOT
        ? call(builder, function, sameInWarp, sync.operand(1))
        : call(builder, function, sameInWarp, sync.operand(1), builder.i32(teamSize));
  }

  /** All lanes vote, but each sees only those of its own mask. */
  private static Value ofMembers(Builder builder, Value sync, Value reader, Value result) {
    return kindOf(reader) == WarpOperation.Kind.BALLOT
        ? builder.op(Op.AND, result, sync.operand(0))
        : result;
  }

  private static Value maskOf(Builder builder, Value sync) {
    return sync.detail() == Detail.Sync.CONVERGE ? builder.i32(-1) : sync.operand(0);
  }

  static Value call(
      Builder builder, Detail.SubGroupCall function, boolean sameInWarp, Value... operands) {
    return builder.emit(Op.SUB_GROUP, Type.I32, List.of(operands), sameInWarp ? 1 : 0, function);
  }

  private static WarpOperation.Kind kindOf(Value combination) {
    return combination.detail(WarpOperation.class).kind();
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
