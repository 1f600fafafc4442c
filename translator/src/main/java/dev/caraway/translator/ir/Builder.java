package dev.caraway.translator.ir;

import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Appends instructions to a block. */
public final class Builder {
  private final Graph graph;
  private Block block;
  private Position position;

  public Builder(Graph graph) {
    this.graph = graph;
    this.block = graph.entry();
    this.position = graph.position();
  }

  public Graph graph() {
    return graph;
  }

  public Block block() {
    return block;
  }

  public void moveTo(Block other) {
    block = other;
  }

  public Position position() {
    return position;
  }

  public void setPosition(Position source) {
    position = source;
  }

  public Value emit(
      Op op, Type type, List<Value> operands, long immediate, @Nullable Detail detail) {
    Value value = graph.newValue(op, type, operands, immediate, detail, position);
    block.add(value);
    return value;
  }

  public Value emit(Op op, Type type, Value... operands) {
    return emit(op, type, List.of(operands), 0, null);
  }

  /** An instruction like the given one, with other operands. */
  public Value copy(Value original, List<Value> operands) {
    position = original.position();
    return emit(original.op(), original.type(), operands, original.immediate(), original.detail());
  }

  public Value constant(Type type, long bits) {
    return graph.constant(type, bits);
  }

  public Value bool(boolean value) {
    return constant(Type.BOOL, value ? 1 : 0);
  }

  public Value i32(long value) {
    return constant(Type.I32, value);
  }

  public Value i64(long value) {
    return constant(Type.I64, value);
  }

  public Value f32(float value) {
    return constant(Type.F32, Float.floatToRawIntBits(value));
  }

  public Value f64(double value) {
    return constant(Type.F64, Double.doubleToRawLongBits(value));
  }

  public Value argument(Argument argument) {
    return graph.argument(argument);
  }

  public Value coordinate(Op op, int axis) {
    return emit(op, Type.I32, List.of(), axis, null);
  }

  /** An arithmetic operation or a comparison. */
  public Value op(Op op, Value... operands) {
    return emit(op, op.isComparison() ? Type.BOOL : operands[0].type(), operands);
  }

  /** An operation whose second operand is a constant. */
  public Value op(Op op, Value left, long right) {
    boolean shift = op == Op.SHL || op == Op.SHR_S || op == Op.SHR_U;
    return op(op, left, constant(shift ? Type.I32 : left.type(), right));
  }

  /** A float sum, difference or product that may be fused with another. */
  public Value fusable(Op op, Value left, Value right) {
    return emit(op, left.type(), List.of(left, right), 1, null);
  }

  public Value not(Value value) {
    return op(Op.XOR, value, -1);
  }

  public Value select(Value condition, Value ifTrue, Value ifFalse) {
    return emit(Op.SELECT, ifTrue.type(), condition, ifTrue, ifFalse);
  }

  /** Extends or truncates an integer. */
  public Value resize(Value value, Type type, boolean signed) {
    if (value.type() == type) {
      return value;
    }
    Op extension = signed ? Op.SIGN_EXTEND : Op.ZERO_EXTEND;
    return emit(type.bits() < value.type().bits() ? Op.TRUNCATE : extension, type, value);
  }

  public Value bitcast(Value value, Type type) {
    return value.type() == type ? value : emit(Op.BITCAST, type, value);
  }

  /** The integer with the same bits. */
  public Value bits(Value value) {
    return bitcast(value, Type.integer(value.type().bits()));
  }

  public Value join(Value low, Value high) {
    return emit(Op.JOIN, Type.I64, low, high);
  }

  public Value low(Value wide) {
    return resize(wide, Type.I32, false);
  }

  public Value high(Value wide) {
    return low(op(Op.SHR_U, wide, 32));
  }

  /** A value's bits as one I32, or two with the low one first. */
  public List<Value> words(Value value) {
    Value bits = bits(value);
    return bits.type() == Type.I64
        ? List.of(low(bits), high(bits))
        : List.of(resize(bits, Type.I32, false));
  }

  public Value extract(Value tuple, int index, Type type) {
    return emit(Op.EXTRACT, type, List.of(tuple), index, null);
  }

  public Value call(String function, Type result, Value... operands) {
    return emit(Op.CALL, result, List.of(operands), 0, new Detail.Callee(function));
  }

  /** An operation with any number of results. */
  public List<Value> tuple(Op op, List<Type> results, List<Value> operands, Detail detail) {
    Value tuple = emit(op, results.isEmpty() ? Type.VOID : Type.TUPLE, operands, 0, detail);
    return IntStream.range(0, results.size())
        .mapToObj(i -> extract(tuple, i, results.get(i)))
        .toList();
  }

  /** Inline PTX. Results and operands are I16, I32, I64, F32 or F64. */
  public List<Value> assembly(
      Op op,
      String text,
      List<Type> results,
      List<Value> operands,
      Detail.Assembly.Trait... traits) {
    return tuple(op, results, operands, new Detail.Assembly(text, results, Set.of(traits)));
  }

  public Variable variable(Value initial) {
    Variable variable = new Variable(initial.type());
    set(variable, initial);
    return variable;
  }

  public Value get(Variable variable) {
    return emit(Op.GET, variable.type(), List.of(), 0, variable);
  }

  public void set(Variable variable, Value value) {
    emit(Op.SET, Type.VOID, List.of(value), 0, variable);
  }

  public List<Value> load(Detail.Access access, Value address) {
    if (access.lanes() == 1) {
      return List.of(emit(Op.LOAD, access.element(), List.of(address), 0, access));
    }
    Value tuple = emit(Op.LOAD, Type.TUPLE, List.of(address), 0, access);
    return IntStream.range(0, access.lanes())
        .mapToObj(i -> extract(tuple, i, access.element()))
        .toList();
  }

  public Value load(Space space, Type type, Value address) {
    return load(new Detail.Access(space, type, 1, Detail.Ordering.PLAIN, null), address).get(0);
  }

  public void store(Detail.Access access, Value address, List<Value> values) {
    emit(Op.STORE, Type.VOID, prepend(address, values), 0, access);
  }

  public void store(Space space, Value address, Value value) {
    store(
        new Detail.Access(space, value.type(), 1, Detail.Ordering.PLAIN, null),
        address,
        List.of(value));
  }

  public Value atomic(Space space, Detail.Atomic operation, Value address, Value... operands) {
    Type type = operands[0].type();
    Detail.Access access = new Detail.Access(space, type, 1, Detail.Ordering.VOLATILE, operation);
    return emit(Op.ATOMIC, type, prepend(address, List.of(operands)), 0, access);
  }

  public void sync(Detail.Sync kind, Value... operands) {
    emit(Op.SYNC, Type.VOID, List.of(operands), 0, kind);
  }

  public Value procedure(String name, Space space, Value address, List<Value> arguments) {
    return emit(
        Op.PROCEDURE, Type.I32, prepend(address, arguments), 0, new Detail.Procedure(name, space));
  }

  /** Waits for the lanes of a mask, and shows them I32 words until the next sync. */
  public void share(Value mask, List<Value> words) {
    emit(Op.SYNC, Type.VOID, prepend(mask, words), 0, Detail.Sync.WARP);
  }

  public Value peek(Value lane, Value word) {
    return emit(Op.PEEK, Type.I32, lane, word);
  }

  public Value threadCount() {
    return op(
        Op.MUL,
        op(Op.MUL, coordinate(Op.BLOCK_SIZE, 0), coordinate(Op.BLOCK_SIZE, 1)),
        coordinate(Op.BLOCK_SIZE, 2));
  }

  public Value lane() {
    return op(Op.AND, coordinate(Op.THREAD_RANK, 0), 31);
  }

  public void failIf(Value condition, Fault.Kind kind, String description, Value pointer) {
    emit(
        Op.FAIL_IF,
        Type.VOID,
        List.of(condition, pointer, coordinate(Op.THREAD_RANK, 0)),
        0,
        new Detail.Failure(new Fault(kind, description, position)));
  }

  public void fence(boolean deviceWide) {
    emit(Op.FENCE, Type.VOID, List.of(), deviceWide ? 1 : 0, null);
  }

  public void jump(Block target) {
    emit(Op.JUMP, Type.VOID);
    block.linkTo(target);
  }

  public void branch(Value condition, Block ifTrue, Block ifFalse) {
    branch(condition, ifTrue, ifFalse, null);
  }

  public void branch(Value condition, Block ifTrue, Block ifFalse, @Nullable Detail hint) {
    if (ifTrue.equals(ifFalse)) {
      jump(ifTrue);
      return;
    }
    emit(Op.BRANCH, Type.VOID, List.of(condition), 0, hint);
    block.linkTo(ifTrue);
    block.linkTo(ifFalse);
  }

  /** Branches away if the condition holds, and goes on in a new block otherwise. */
  public void jumpIf(Value condition, Block target) {
    Block rest = graph.newBlock();
    branch(condition, target, rest);
    block = rest;
  }

  public void exit() {
    emit(Op.EXIT, Type.VOID);
  }

  /** Builds code that runs under a condition. Results leave it through variables. */
  public void when(Value condition, Runnable body) {
    choose(condition, body, () -> {});
  }

  public void choose(Value condition, Runnable ifTrue, Runnable ifFalse) {
    Block first = graph.newBlock();
    Block second = graph.newBlock();
    Block after = graph.newBlock();
    branch(condition, first, second);
    buildArm(first, ifTrue, after);
    buildArm(second, ifFalse, after);
    block = after;
  }

  private void buildArm(Block start, Runnable body, Block after) {
    block = start;
    body.run();
    if (!block.isEnded()) {
      jump(after);
    }
  }

  /** Builds a loop that runs its body again while the body's result is true. */
  public void repeat(Supplier<Value> body) {
    Block header = graph.newBlock();
    jump(header);
    block = header;
    jumpIf(body.get(), header);
  }

  /** Builds a loop over the I32 numbers below a count, which is at least 1. */
  public void times(Value count, Consumer<Value> body) {
    Variable index = variable(i32(0));
    repeat(
        () -> {
          Value current = get(index);
          body.accept(current);
          Value next = op(Op.ADD, current, 1);
          set(index, next);
          return op(Op.LT_U, next, count);
        });
  }

  /** Builds a loop over every {@code step}th I32 from {@code first} that is below {@code end}. */
  public void stride(Value first, Value step, Value end, Consumer<Value> body) {
    Variable at = variable(first);
    when(
        op(Op.LT_U, get(at), end),
        () ->
            repeat(
                () -> {
                  body.accept(get(at));
                  set(at, op(Op.ADD, get(at), step));
                  return op(Op.LT_U, get(at), end);
                }));
  }

  private static List<Value> prepend(Value first, List<Value> rest) {
    List<Value> all = new ArrayList<>(rest);
    all.add(0, first);
    return all;
  }
}
