package dev.caraway.translator.pass;

import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.TermQueues;
import dev.caraway.translator.analysis.UnobservedSums;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.List;

/**
 * Lets an atomic sum of floats leave its term in the {@link TermQueues} when it meets other
 * threads. A loop of compare-and-swap lets one of them through in each round trip, so its time
 * grows with the square of their number.
 */
public final class QueueTerms {
  private static final int MAX_DEPTH = 1024;

  /** Indices below this one make keys that are not all ones. */
  private static final long MAX_INDEX = 1 << 29;

  private QueueTerms() {}

  /** Whether the target adds numbers of that type by compare-and-swap. */
  public static boolean serves(Type type, Target target) {
    return type == Type.F32
        ? !target.has(Target.Extension.FP32_ATOMIC_ADD)
        : !target.has(Target.Extension.FP64_ATOMIC_ADD)
            && target.has(Target.Feature.FP64)
            && target.has(Target.Feature.INT64_ATOMICS);
  }

  public static TermQueues run(Graph graph, UnobservedSums sums, Target target) {
    int termBytes = sums.type().bytes();
    int room = target.localMemoryBytes() / 2 / (Integer.BYTES + termBytes);
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (!sums.atomics().contains(value)) {
            return null;
          }
          add(builder, value, sums);
          return List.of(builder.constant(value.type(), 0));
        });
    return new TermQueues(sums.targets(), termBytes, Math.min(MAX_DEPTH, room));
  }

  private static void add(Builder builder, Value atomic, UnobservedSums sums) {
    Space.Anchored space = (Space.Anchored) atomic.access().space();
    Value address = atomic.operand(0);
    Value term = atomic.operand(1);
    Value index = builder.op(Op.SHR_U, address, Integer.numberOfTrailingZeros(term.type().bytes()));
    Block done = builder.graph().newBlock();
    builder.when(
        builder.op(Op.AND, builder.op(Op.LT_U, index, MAX_INDEX), needsNoFlush(builder, term)),
        () -> {
          // The first guess may be stale. Only a second failure proves a race, without which a
          // program may count on the order of its terms.
          Value seen = builder.load(space, Type.integer(term.type().bits()), address);
          for (int attempt = 0; attempt < (sums.followEachOther() ? 2 : 1); attempt++) {
            Value found =
                builder.atomic(space, Detail.Atomic.CAS, address, seen, sum(builder, seen, term));
            builder.jumpIf(builder.op(Op.EQ, found, seen), done);
            seen = found;
          }
          Value queued = queue(builder, sums.targets(), space.anchor(), builder.low(index), term);
          builder.jumpIf(builder.op(Op.NE, queued, 0), done);
        });
    builder.copy(atomic, atomic.operands());
    builder.jump(done);
    builder.moveTo(done);
  }

  private static Value needsNoFlush(Builder builder, Value term) {
    if (term.type() == Type.F64) {
      return builder.bool(true);
    }
    // Zero wraps round, and so passes too.
    Value magnitude = builder.op(Op.AND, builder.bits(term), Integer.MAX_VALUE);
    return builder.op(
        Op.LE_U, builder.i32(ExpandAtomics.LEAST_SAFE_TERM - 1), builder.op(Op.SUB, magnitude, 1));
  }

  private static Value sum(Builder builder, Value bits, Value term) {
    Value old = builder.bitcast(bits, term.type());
    Value flushed = term.type() == Type.F32 ? builder.call("f32_flush", Type.F32, old) : old;
    return builder.bits(builder.op(Op.FADD, flushed, term));
  }

  private static Value queue(
      Builder builder, List<Anchor> targets, Anchor target, Value index, Value term) {
    List<Value> words = builder.words(term);
    return builder.procedure(
        "queue_term",
        new Space.Passed(Argument.Kind.TERM_QUEUES),
        builder.i32(0),
        List.of(
            builder.argument(Argument.of(Argument.Kind.TERM_DEPTH)),
            builder.op(
                Op.OR, builder.op(Op.SHL, index, TermQueues.TARGET_BITS), targets.indexOf(target)),
            builder.i32(words.size()),
            words.get(0),
            words.get(words.size() - 1)));
  }
}
