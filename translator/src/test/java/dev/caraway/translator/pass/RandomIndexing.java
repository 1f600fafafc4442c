package dev.caraway.translator.pass;

import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Builds a random graph of index arithmetic, loops, guards and checks, with limits near its values.
 */
final class RandomIndexing {
  private static final Space OUT = new Space.Passed(Argument.Kind.STATUS);
  private static final List<Op> ARITHMETIC =
      List.of(
          Op.ADD,
          Op.ADD,
          Op.ADD,
          Op.SUB,
          Op.MUL,
          Op.AND,
          Op.OR,
          Op.XOR,
          Op.MIN_S,
          Op.MIN_U,
          Op.MAX_S,
          Op.MAX_U,
          Op.MUL_HI_S,
          Op.MUL_HI_U,
          Op.SHL,
          Op.SHR_S,
          Op.SHR_U);
  private static final List<Op> DIVISIONS = List.of(Op.DIV_S, Op.DIV_U, Op.REM_S, Op.REM_U);
  private static final List<Op> COMPARISONS =
      List.of(Op.EQ, Op.NE, Op.LT_S, Op.LE_S, Op.LT_U, Op.LE_U);
  private static final List<Long> EDGES =
      List.of(0x7fffffffL, 0x7ffffff0L, 0x80000000L, 0x80000008L, -1L, -4L, -32L, 1L << 30);

  private final Random random;
  private final Builder builder = new Builder(new Graph(new Position("random", 1, 1)));
  private final List<Value> known = new ArrayList<>();

  private RandomIndexing(Random random) {
    this.random = random;
  }

  static Graph build(Random random) {
    RandomIndexing program = new RandomIndexing(random);
    Builder builder = program.builder;
    program.known.add(builder.argument(new Argument(Argument.Kind.PARAMETER, null, 0, 4)));
    program.known.add(builder.coordinate(Op.BLOCK_INDEX, 0));
    program.known.add(builder.coordinate(Op.THREAD_INDEX, 0));
    program.statements(0);
    builder.exit();
    return builder.graph();
  }

  private void statements(int depth) {
    int visible = known.size();
    for (int left = 2 + random.nextInt(5); left > 0; left--) {
      switch (random.nextInt(depth < 3 ? 10 : 7)) {
        case 0, 1, 2 -> known.add(expression());
        case 3, 4, 5 -> observe(builder.resize(condition(), Type.I32, false));
        case 6 -> check();
        case 7 -> branch(depth);
        default -> loop(depth);
      }
    }
    observe(recent());
    known.subList(visible, known.size()).clear();
  }

  private void check() {
    Value offset = builder.op(Op.MUL, builder.resize(recent(), Type.I64, random.nextBoolean()), 4);
    Value outside = builder.op(Op.LT_U, builder.i64(4L * random.nextInt(300)), offset);
    builder.failIf(outside, Fault.Kind.ILLEGAL_ADDRESS, "a store", offset);
  }

  private void branch(int depth) {
    Variable merged = builder.variable(term());
    builder.choose(
        condition(),
        () -> {
          builder.set(merged, expression());
          statements(depth + 1);
        },
        () -> statements(depth + 1));
    known.add(builder.get(merged));
  }

  private void loop(int depth) {
    Variable counter = builder.variable(term());
    Variable follower = builder.variable(term());
    Value step = random.nextInt(4) == 0 ? recent() : builder.i32(pick(List.of(1, 2, 3, 8, -1, -4)));
    Value end = term();
    Op test = pick(COMPARISONS);
    boolean swapped = random.nextInt(3) == 0;
    boolean testsFirst = random.nextInt(3) == 0;
    Block header = builder.graph().newBlock();
    Block after = builder.graph().newBlock();
    builder.jump(header);
    builder.moveTo(header);
    Value index = builder.get(counter);
    Value other = builder.get(follower);
    if (testsFirst) {
      builder.jumpIf(builder.not(compare(test, index, end, swapped)), after);
    }
    known.addAll(List.of(other, index));
    statements(depth + 1);
    known.subList(known.size() - 2, known.size()).clear();
    Value next = builder.op(random.nextInt(8) == 0 ? Op.SUB : Op.ADD, index, step);
    builder.set(counter, next);
    builder.set(
        follower, builder.op(pick(List.of(Op.ADD, Op.ADD, Op.XOR, Op.AND)), other, constant()));
    if (testsFirst) {
      builder.jump(header);
    } else {
      builder.branch(
          compare(test, random.nextBoolean() ? next : index, end, swapped), header, after);
    }
    builder.moveTo(after);
    known.add(builder.get(random.nextBoolean() ? counter : follower));
  }

  private Value expression() {
    return switch (random.nextInt(10)) {
      case 0 -> builder.op(pick(DIVISIONS), recent(), 1L + random.nextInt(40));
      case 1 -> builder.select(condition(), term(), term());
      case 2 -> {
        Value narrow = builder.resize(recent(), pick(List.of(Type.I8, Type.I16)), false);
        yield builder.resize(narrow, Type.I32, random.nextBoolean());
      }
      case 3 -> {
        Value dividend = recent();
        long divisor = 1L + random.nextInt(40);
        Value quotient = builder.op(pick(DIVISIONS), dividend, divisor);
        yield builder.op(
            Op.SUB, dividend, builder.op(Op.MUL, quotient, divisor + random.nextInt(2)));
      }
      default -> builder.op(pick(ARITHMETIC), recent(), term());
    };
  }

  private Value condition() {
    Value first = compare(pick(COMPARISONS), recent(), term(), random.nextBoolean());
    return switch (random.nextInt(8)) {
      case 0 -> builder.op(pick(List.of(Op.AND, Op.OR, Op.XOR)), first, condition());
      case 1 -> builder.not(first);
      default -> first;
    };
  }

  private Value compare(Op op, Value left, Value right, boolean swapped) {
    return swapped ? builder.op(op, right, left) : builder.op(op, left, right);
  }

  private void observe(Value value) {
    builder.store(OUT, builder.i32(0), value);
  }

  private Value term() {
    return random.nextInt(3) == 0 ? recent() : constant();
  }

  private Value recent() {
    return known.get(known.size() - 1 - random.nextInt(Math.min(4, known.size())));
  }

  private Value constant() {
    return builder.i32(
        switch (random.nextInt(10)) {
          case 0 -> pick(EDGES);
          case 1, 2 -> (1L << random.nextInt(7)) - random.nextInt(2);
          case 3, 4 -> random.nextInt(3);
          default -> random.nextInt(48) - 6;
        });
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
