package dev.caraway.translator.lower;

import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.List;

/** A thread's stack in local memory, for recursive functions and {@code alloca}. */
final class Stack {
  private static final int ALIGN = 16;

  /** Far more calls than the largest stack would hold. */
  private static final int MAX_TAIL_CALLS = 1 << 20;

  private final Builder builder;
  private final Detail.Storage storage;
  private final Variable used = new Variable(Type.I32);
  private final Variable tailCalls = new Variable(Type.I32);

  Stack(Builder builder, int bytes) {
    this.builder = builder;
    storage = new Detail.Storage(-1, "the stack", Space.Cuda.LOCAL, bytes, ALIGN);
  }

  /** The variable that counts the bytes in use. */
  Variable used() {
    return used;
  }

  /** The variable that counts the tail calls since the last return. */
  Variable tailCalls() {
    return tailCalls;
  }

  /** A tail call takes no room, but recursion without end must still be a fault. */
  void countTailCall() {
    Value count = builder.op(Op.ADD, builder.get(tailCalls), 1);
    overflowIf(builder.op(Op.LT_U, builder.i32(MAX_TAIL_CALLS), count));
    builder.set(tailCalls, count);
  }

  void endTailCalls() {
    builder.set(tailCalls, builder.i32(0));
  }

  /** Takes an I64 number of bytes, and returns their local address. */
  Value push(Value bytes, int align) {
    Value padding = builder.op(Op.AND, builder.op(Op.SUB, builder.i32(0), top()), align - 1L);
    Value start = builder.op(Op.ADD, builder.get(used), padding);
    Value size = builder.low(builder.op(Op.MIN_U, bytes, storage.size() + 1));
    Value end =
        builder.op(Op.ADD, start, builder.op(Op.AND, builder.op(Op.ADD, size, ALIGN - 1), -ALIGN));
    overflowIf(builder.op(Op.LT_U, builder.i32(storage.size()), end));
    builder.set(used, end);
    return builder.op(Op.ADD, base(), start);
  }

  /** Takes room for a call's saved variables, and returns its local address. */
  Value pushFrame(int bytes) {
    Value start = builder.get(used);
    int size = aligned(bytes);
    overflowIf(
        size > storage.size()
            ? builder.bool(true)
            : builder.op(Op.LT_U, builder.i32(storage.size() - size), start));
    builder.set(used, builder.op(Op.ADD, start, size));
    return frameAt(start, bytes);
  }

  /** Undoes {@link #pushFrame}, and returns the same address. */
  Value popFrame(int bytes) {
    builder.set(used, builder.op(Op.SUB, builder.get(used), aligned(bytes)));
    return frameAt(builder.get(used), bytes);
  }

  /** The bounds change no offset, but they prove that no access to the frame needs a check. */
  private Value frameAt(Value offset, int bytes) {
    Value bounded = builder.op(Op.MIN_U, offset, Math.max(0, storage.size() - bytes));
    return builder.op(Op.ADD, base(), builder.op(Op.AND, bounded, -ALIGN));
  }

  private static int aligned(int bytes) {
    return (bytes + ALIGN - 1) & -ALIGN;
  }

  private void overflowIf(Value condition) {
    builder.failIf(
        condition,
        Fault.Kind.ILLEGAL_ADDRESS,
        "the stack of "
            + storage.size()
            + " bytes overflowed (cudaLimitStackSize, or a job's stackBytes, raises it)",
        builder.i64(0));
  }

  private Value top() {
    return builder.op(Op.ADD, base(), builder.get(used));
  }

  private Value base() {
    return builder.emit(Op.ADDRESS, Type.I32, List.of(), 0, storage);
  }
}
