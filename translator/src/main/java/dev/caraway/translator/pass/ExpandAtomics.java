package dev.caraway.translator.pass;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Status;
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
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Builds the atomics that OpenCL or the device lacks out of those that it has. */
public final class ExpandAtomics {
  private static final Space STATUS = new Space.Passed(Argument.Kind.STATUS);

  /** Such a term rounds any subnormal away, and leaves none when it cancels. */
  static final int LEAST_SAFE_TERM = Float.floatToIntBits(0x1p-100f);

  private static final int INFINITY = Float.floatToIntBits(Float.POSITIVE_INFINITY);

  private final Target target;
  private final Predicate<Space> hasPtxAtomics;
  private boolean usedLocks;

  private ExpandAtomics(Target target, Predicate<Space> hasPtxAtomics) {
    this.hasPtxAtomics = hasPtxAtomics;
    this.target = target;
  }

  /** Returns whether 64-bit atomics had to be emulated. */
  public static boolean run(Graph graph, Target target, Predicate<Space> hasPtxAtomics) {
    ExpandAtomics pass = new ExpandAtomics(target, hasPtxAtomics);
    Rewriter.rewrite(
        graph, (builder, value) -> value.op() == Op.ATOMIC ? pass.expand(builder, value) : null);
    return pass.usedLocks;
  }

  private @Nullable List<Value> expand(Builder builder, Value atomic) {
    Space space = atomic.access().space();
    if (space == Space.Cuda.LOCAL || (space == Space.Cuda.SHARED && target.serialBlocks())) {
      return List.of(unshared(builder, atomic));
    } else if (atomic.type().bits() == 64 && !target.has(Target.Feature.INT64_ATOMICS)) {
      usedLocks = true;
      return List.of(underLock(builder, atomic));
    }
    if (isNative(atomic) || hasSum(atomic, Type.F64, Target.Extension.FP64_ATOMIC_ADD)) {
      return null;
    }
    return List.of(
        hasSum(atomic, Type.F32, Target.Extension.FP32_ATOMIC_ADD)
            ? nativeUnlessTiny(builder, atomic)
            : byCompareAndSwap(builder, atomic));
  }

  /** A CPU has no such instruction, so its driver would only compare and swap as well. */
  private boolean hasSum(Value atomic, Type type, Target.Extension extension) {
    return atomic.type() == type
        && atomic.access().atomic() == Detail.Atomic.ADD
        && target.has(extension)
        && (type != Type.F64 || target.has(Target.Feature.FP64))
        && target.ptxArchitecture() == 0
        && !target.serialBlocks();
  }

  /** OpenCL does not say whether its atomics flush subnormals, so they get no sum that shows it. */
  private Value nativeUnlessTiny(Builder builder, Value atomic) {
    Variable old = new Variable(Type.F32);
    // As integers, so that the test of a constant term is folded.
    Value magnitude = builder.op(Op.AND, builder.bits(atomic.operand(1)), Integer.MAX_VALUE);
    builder.choose(
        builder.op(
            Op.LE_U, builder.op(Op.SUB, magnitude, LEAST_SAFE_TERM), INFINITY - LEAST_SAFE_TERM),
        () -> builder.set(old, builder.copy(atomic, atomic.operands())),
        () -> builder.set(old, byCompareAndSwap(builder, atomic)));
    return builder.get(old);
  }

  private boolean isNative(Value atomic) {
    boolean inlinePtx = hasPtxAtomics.test(atomic.access().space());
    return switch (requireNonNull(atomic.access().atomic())) {
      case INC, DEC, ADD_F16, ADD_F16X2 -> inlinePtx;
      default -> atomic.type().isFloat() ? inlinePtx : atomic.type().bits() >= 32;
    };
  }

  /** No other work-item sees the memory. It is volatile so that threads are not vectorised. */
  private static Value unshared(Builder builder, Value atomic) {
    Detail.Access access =
        new Detail.Access(
            atomic.access().space(), atomic.type(), 1, Detail.Ordering.VOLATILE, null);
    Value old = builder.load(access, atomic.operand(0)).get(0);
    builder.store(access, atomic.operand(0), List.of(updated(builder, atomic, old)));
    return old;
  }

  private Value byCompareAndSwap(Builder builder, Value atomic) {
    Space space = atomic.access().space();
    Type word = atomic.type().bits() == 64 ? Type.I64 : Type.I32;
    Type part = Type.integer(atomic.type().bits());
    Value within =
        part == word
            ? builder.constant(atomic.operand(0).type(), 0)
            : offsetInWord(builder, atomic);
    Value address = builder.op(Op.SUB, atomic.operand(0), within);
    Value shift = builder.op(Op.SHL, builder.low(within), 3);
    Value others = builder.not(builder.op(Op.SHL, builder.constant(word, part.mask()), shift));
    // The first guess may be stale or torn: the swap checks it.
    Variable seen =
        builder.variable(
            target.has(Target.Quirk.REPORTS_RACES)
                ? builder.constant(word, 0)
                : builder.load(space, word, address));
    Variable old = new Variable(atomic.type());
    builder.repeat(
        () -> {
          Value expected = builder.get(seen);
          Value current =
              builder.bitcast(
                  builder.resize(builder.op(Op.SHR_U, expected, shift), part, false),
                  atomic.type());
          Value placed =
              builder.op(
                  Op.SHL,
                  builder.resize(builder.bits(updated(builder, atomic, current)), word, false),
                  shift);
          Value desired = builder.op(Op.OR, builder.op(Op.AND, expected, others), placed);
          Value found = builder.atomic(space, Detail.Atomic.CAS, address, expected, desired);
          builder.set(old, current);
          builder.set(seen, found);
          return builder.op(Op.NE, found, expected);
        });
    return builder.get(old);
  }

  private static Value offsetInWord(Builder builder, Value atomic) {
    return builder.op(Op.AND, absolute(builder, atomic), 3);
  }

  /** An address that is the same for every way of reaching a place. */
  private static Value absolute(Builder builder, Value atomic) {
    return atomic.access().space() instanceof Space.Anchored anchored
        ? builder.op(
            Op.ADD,
            atomic.operand(0),
            builder.argument(Argument.of(Argument.Kind.ANCHOR_OFFSET, anchored.anchor())))
        : atomic.operand(0);
  }

  /**
   * A thread that finds the lock taken yields instead of spinning, so whoever holds it gets to its
   * release even where work-items run in lockstep.
   */
  private static Value underLock(Builder builder, Value atomic) {
    Space space = atomic.access().space();
    Value low = atomic.operand(0);
    Value high = builder.op(Op.ADD, low, 4);
    Value index =
        builder.op(
            Op.AND,
            builder.op(Op.SHR_U, builder.low(absolute(builder, atomic)), 3),
            Status.LOCK_COUNT - 1);
    Value lock = builder.op(Op.MUL, builder.op(Op.ADD, index, Status.LOCKS), 4);
    Block attempt = builder.graph().newBlock();
    Block held = builder.graph().newBlock();
    builder.jump(attempt);
    builder.moveTo(attempt);
    builder.jumpIf(
        builder.op(Op.EQ, builder.atomic(STATUS, Detail.Atomic.EXCHANGE, lock, builder.i32(1)), 0),
        held);
    builder.sync(Detail.Sync.YIELD);
    builder.jump(attempt);
    builder.moveTo(held);
    builder.fence(true);
    Value bits =
        builder.join(
            builder.atomic(space, Detail.Atomic.OR, low, builder.i32(0)),
            builder.atomic(space, Detail.Atomic.OR, high, builder.i32(0)));
    Value old = builder.bitcast(bits, atomic.type());
    Value next = builder.bits(updated(builder, atomic, old));
    builder.atomic(space, Detail.Atomic.EXCHANGE, low, builder.low(next));
    builder.atomic(space, Detail.Atomic.EXCHANGE, high, builder.high(next));
    builder.fence(true);
    builder.atomic(STATUS, Detail.Atomic.EXCHANGE, lock, builder.i32(0));
    return old;
  }

  private static Value updated(Builder builder, Value atomic, Value old) {
    Value value = atomic.operand(1);
    Detail.Atomic operation = requireNonNull(atomic.access().atomic());
    return switch (operation) {
      case ADD ->
          old.type().isFloat() ? floatSum(builder, atomic, old) : builder.op(Op.ADD, old, value);
      case AND, OR, XOR, MIN_S, MIN_U, MAX_S, MAX_U ->
          builder.op(Op.valueOf(operation.name()), old, value);
      case EXCHANGE -> value;
      case CAS -> builder.select(builder.op(Op.EQ, old, value), atomic.operand(2), old);
      case INC ->
          builder.select(
              builder.op(Op.LT_U, old, value), builder.op(Op.ADD, old, 1), builder.i32(0));
      case DEC -> {
        Value less = builder.op(Op.SUB, old, 1);
        yield builder.select(builder.op(Op.LT_U, less, value), less, value);
      }
      case ADD_F16 -> builder.call("f16_add", Type.I16, old, value);
      case ADD_F16X2 ->
          builder.op(Op.OR, halfSum(builder, old, value, 0), halfSum(builder, old, value, 16));
    };
  }

  /** PTX's float atomics flush subnormals in global memory, and keep them in shared memory. */
  private static Value floatSum(Builder builder, Value atomic, Value old) {
    if (old.type() == Type.F64 || atomic.access().space() instanceof Space.Cuda) {
      return builder.op(Op.FADD, old, atomic.operand(1));
    }
    UnaryOperator<Value> flush = value -> builder.call("f32_flush", Type.F32, value);
    return flush.apply(builder.op(Op.FADD, flush.apply(old), flush.apply(atomic.operand(1))));
  }

  private static Value halfSum(Builder builder, Value a, Value b, int shift) {
    UnaryOperator<Value> half =
        pair -> builder.resize(builder.op(Op.SHR_U, pair, shift), Type.I16, false);
    Value sum = builder.call("f16_add", Type.I16, half.apply(a), half.apply(b));
    return builder.op(Op.SHL, builder.resize(sum, Type.I32, false), shift);
  }
}
