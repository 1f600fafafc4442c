package dev.caraway.translator.backend;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.WarpOperation;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/** Forms one result from the words that lanes gave to the warp's latest sync. */
public record SharedWords(Builder builder) {
  private static final int LANES = 32;

  /** A ballot or a reduction, from each member's word. */
  public Value combine(WarpOperation.Kind kind, Value members, UnaryOperator<Value> wordOf) {
    if (kind == WarpOperation.Kind.BALLOT) {
      return lanesWhere(members, lane -> builder.op(Op.NE, wordOf.apply(lane), 0));
    }
    Value neutral = builder.i32(neutralOf(kind));
    Variable total = builder.variable(neutral);
    builder.times(
        builder.i32(LANES),
        lane -> {
          Value member =
              builder.op(Op.NE, builder.op(Op.AND, builder.op(Op.SHR_U, members, lane), 1), 0);
          Value term = builder.select(member, wordOf.apply(lane), neutral);
          builder.set(total, builder.op(operatorOf(kind), builder.get(total), term));
        });
    return builder.get(total);
  }

  /**
   * The same for a whole warp, from the results of its teams.
   *
   * @param ofTeam gives the result of the team that starts at a lane
   */
  public Value combineTeams(WarpOperation.Kind kind, int teamSize, IntFunction<Value> ofTeam) {
    Value total = ofTeam.apply(0);
    for (int lane = teamSize; lane < LANES; lane += teamSize) {
      Value part = ofTeam.apply(lane);
      total =
          kind == WarpOperation.Kind.BALLOT
              ? builder.op(Op.OR, total, builder.op(Op.SHL, part, lane))
              : builder.op(operatorOf(kind), total, part);
    }
    return total;
  }

  Value lanesWhere(Value members, UnaryOperator<Value> test) {
    Variable lanes = builder.variable(builder.i32(0));
    builder.times(
        builder.i32(LANES),
        lane -> {
          Value bit = builder.op(Op.SHL, builder.resize(test.apply(lane), Type.I32, false), lane);
          builder.set(lanes, builder.op(Op.OR, builder.get(lanes), bit));
        });
    return builder.op(Op.AND, builder.get(lanes), members);
  }

  public static Op operatorOf(WarpOperation.Kind reduction) {
    return switch (reduction) {
      case REDUCE_ADD -> Op.ADD;
      case REDUCE_MIN_S -> Op.MIN_S;
      case REDUCE_MIN_U -> Op.MIN_U;
      case REDUCE_MAX_S -> Op.MAX_S;
      case REDUCE_MAX_U -> Op.MAX_U;
      case REDUCE_AND -> Op.AND;
      case REDUCE_OR -> Op.OR;
      case REDUCE_XOR -> Op.XOR;
      default -> throw new IllegalArgumentException(reduction + " is no reduction");
    };
  }

  /** The word that changes no result. */
  public static int neutralOf(WarpOperation.Kind reduction) {
    return switch (reduction) {
      case REDUCE_MIN_S -> Integer.MAX_VALUE;
      case REDUCE_MAX_S -> Integer.MIN_VALUE;
      case REDUCE_MIN_U, REDUCE_AND -> -1;
      default -> 0;
    };
  }
}
