package dev.caraway.translator.region;

import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.WarpOperation;
import java.util.List;

/**
 * What a target's sub-groups can do for a warp. A <em>team</em> is the lanes of a warp that share a
 * sub-group.
 */
record Teams(Target target, BlockShape shape) {
  static final int WARP = 32;

  int size() {
    return Math.min(target.subGroupWidth(), WARP);
  }

  boolean areWarps() {
    return size() == WARP;
  }

  /** Otherwise a sub-group has two, and some of OpenCL's functions would mix them. */
  boolean areSubGroups() {
    return size() == target.subGroupWidth();
  }

  /** Whether a sync's PEEK, MEMBERS or COMBINE can be had from a call. */
  boolean canServe(Value sync, Value reader) {
    return switch (reader.op()) {
      case PEEK ->
          shuffle()
              && reader.operand(1).isConstant()
              && (areWarps() || new LaneBits(shape).stayInTeam(reader.operand(0), size()));
      case MEMBERS -> canCombine(sync, WarpOperation.Kind.BALLOT);
      default -> canCombine(sync, kindOf(reader));
    };
  }

  /** OpenCL's own reductions have no logical operators. */
  private boolean canCombine(Value sync, WarpOperation.Kind kind) {
    if (kind == WarpOperation.Kind.BALLOT) {
      return areSubGroups() || target.has(Target.Extension.SUB_GROUP_BALLOT);
    }
    boolean logical =
        kind == WarpOperation.Kind.REDUCE_AND
            || kind == WarpOperation.Kind.REDUCE_OR
            || kind == WarpOperation.Kind.REDUCE_XOR;
    return sync.operand(0).isConstant(-1) && (shuffle() || (areSubGroups() && !logical));
  }

  private boolean shuffle() {
    return target.has(Target.Extension.SUB_GROUP_SHUFFLE);
  }

  static WarpOperation.Kind kindOf(Value combination) {
    return combination.detail(WarpOperation.class).kind();
  }

  static Value call(
      Builder builder, Detail.SubGroupCall function, boolean sameInWarp, Value... operands) {
    return builder.emit(Op.SUB_GROUP, Type.I32, List.of(operands), sameInWarp ? 1 : 0, function);
  }

  /** A ballot or a reduction over one team. */
  static Value combine(Builder builder, WarpOperation.Kind kind, Value word, int size) {
    Detail.SubGroupCall function = Detail.SubGroupCall.valueOf(kind.name());
    return kind == WarpOperation.Kind.BALLOT
        ? call(builder, function, size == WARP, word)
        : call(builder, function, size == WARP, word, builder.i32(size));
  }
}
