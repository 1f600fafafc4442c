package dev.caraway.translator.region;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.analysis.LaneRaces;
import dev.caraway.translator.analysis.Uses;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Spares a block's threads from competing for one float in shared memory, as in {@code
 * atomicAdd(&total, x); __syncthreads();}. Each keeps its term until the barrier. There one lane of
 * each warp adds them all, one by one, with a single compare-and-swap.
 */
public final class GatherSums {
  /** Each costs a search of the kernel, and an exchange at its barriers. */
  private static final int MAX_SUMS = 8;

  /** With no more lanes of a warp than this, an exchange costs more than it saves. */
  private static final int FEW_LANES = 2;

  private GatherSums() {}

  /**
   * Returns whether it changed anything.
   *
   * @param bySwapping whether the target adds numbers of a type by compare-and-swap
   */
  public static boolean run(Graph graph, BlockShape shape, Predicate<Type> bySwapping) {
    Predicate<Value> isCandidate =
        value -> isSumAtFixedPlace(value) && bySwapping.test(value.type());
    if (!shape.rowsAreWarps()
        || !graph.contains(isCandidate)
        || LockstepPlan.of(graph, new SyncPoints(graph), shape)
            .filter(plan -> !plan.inTiles)
            .isEmpty()) {
      return false;
    }
    Uses uses = new Uses(graph);
    Map<Block, Integer> lanes = new LaneBits(shape).lanesThatReach(graph);
    Map<Value, Variable> terms = new LinkedHashMap<>();
    Map<Value, List<Value>> sumsAt = new HashMap<>();
    for (Value sum : graph.instructions().stream().filter(isCandidate).limit(MAX_SUMS).toList()) {
      boolean isCrowded = Integer.bitCount(requireNonNull(lanes.get(sum.block()))) > FEW_LANES;
      for (Value barrier :
          isCrowded && uses.count(sum) == 0 ? barriersAfter(sum) : List.<Value>of()) {
        terms.putIfAbsent(sum, new Variable(sum.type()));
        sumsAt.computeIfAbsent(barrier, unused -> new ArrayList<>()).add(sum);
      }
    }
    Value first = graph.entry().instructions().get(0);
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (value.equals(first)) {
            terms.values().forEach(term -> clear(builder, term));
          }
          for (Value sum : sumsAt.getOrDefault(value, List.of())) {
            addTogether(builder, sum.operand(0), requireNonNull(terms.get(sum)));
          }
          Variable term = terms.get(value);
          if (term == null) {
            return null;
          }
          builder.set(term, value.operand(1));
          return List.of(builder.constant(value.type(), 0));
        });
    return !terms.isEmpty();
  }

  private static boolean isSumAtFixedPlace(Value value) {
    return LaneRaces.isShared(value, Op.ATOMIC)
        && value.type().isFloat()
        && value.access().atomic() == Detail.Atomic.ADD
        && value.operand(0).isConstant();
  }

  /**
   * The barriers that a thread may come to next. None unless each way gets to one unaware of the
   * sum.
   */
  private static List<Value> barriersAfter(Value sum) {
    List<Value> barriers = new ArrayList<>();
    List<Value> own = sum.block().instructions();
    Deque<List<Value>> work =
        new ArrayDeque<>(List.of(own.subList(own.indexOf(sum) + 1, own.size())));
    Set<Block> seen = new HashSet<>();
    while (!work.isEmpty()) {
      Value stop =
          work.pop().stream()
              .filter(value -> value.op().endsBlock() || mayShow(value, sum))
              .findFirst()
              .orElseThrow();
      if (stop.op() == Op.SYNC && SyncPoints.kindOf(stop).isBlockWide()) {
        barriers.add(stop);
      } else if (stop.op() == Op.JUMP || stop.op() == Op.BRANCH) {
        stop.block().successors().stream()
            .filter(seen::add)
            .forEach(next -> work.add(next.instructions()));
      } else {
        return List.of();
      }
    }
    return barriers;
  }

  /** Whether a thread could see the sum here, or tell another to look. */
  private static boolean mayShow(Value value, Value sum) {
    if (!(value.detail() instanceof Detail.Access access) || access.space() != Space.Cuda.SHARED) {
      return value.op() == Op.SYNC || value.op() == Op.FENCE;
    }
    long distance = value.operand(0).immediate() - sum.operand(0).immediate();
    return !value.operand(0).isConstant()
        || (distance > -access.bytes() && distance < sum.type().bytes());
  }

  private static void addTogether(Builder builder, Value address, Variable term) {
    Type bits = Type.integer(term.type().bits());
    builder.share(builder.i32(-1), builder.words(builder.get(term)));
    Value members = builder.emit(Op.MEMBERS, Type.I32);
    Value lowest = builder.op(Op.AND, members, builder.op(Op.SUB, builder.i32(0), members));
    builder.when(
        builder.op(Op.EQ, lowest, builder.op(Op.SHL, builder.i32(1), builder.lane())),
        () -> {
          Variable seen = builder.variable(builder.constant(bits, 0));
          builder.repeat(
              () -> {
                Value expected = builder.get(seen);
                Value sum = withTerms(builder, builder.bitcast(expected, term.type()), members);
                builder.set(
                    seen,
                    builder.atomic(
                        Space.Cuda.SHARED,
                        Detail.Atomic.CAS,
                        address,
                        expected,
                        builder.bits(sum)));
                return builder.op(Op.NE, builder.get(seen), expected);
              });
        });
    clear(builder, term);
  }

  private static Value withTerms(Builder builder, Value start, Value members) {
    Type type = start.type();
    Variable sum = builder.variable(start);
    builder.times(
        builder.i32(Teams.WARP),
        lane -> {
          Value low = builder.peek(lane, builder.i32(0));
          Value term =
              builder.bitcast(
                  type == Type.F64 ? builder.join(low, builder.peek(lane, builder.i32(1))) : low,
                  type);
          Value isThere =
              builder.op(Op.NE, builder.op(Op.AND, builder.op(Op.SHR_U, members, lane), 1), 0);
          builder.set(
              sum,
              builder.op(
                  Op.FADD, builder.get(sum), builder.select(isThere, term, noTerm(builder, type))));
        });
    return builder.get(sum);
  }

  private static void clear(Builder builder, Variable term) {
    builder.set(term, noTerm(builder, term.type()));
  }

  /** Minus zero is the one number that changes no sum. */
  private static Value noTerm(Builder builder, Type type) {
    return builder.constant(type, 1L << (type.bits() - 1));
  }
}
