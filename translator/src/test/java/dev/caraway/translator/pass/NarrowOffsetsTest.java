package dev.caraway.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.Verifier;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class NarrowOffsetsTest {
  private static final long[] NUMBERS = {0, 1, 4, -4, 1000, 1 << 24, 1L << 31, -1L << 31, 1L << 32};
  private static final List<Op> OPS = List.of(Op.ADD, Op.ADD, Op.SUB, Op.MUL, Op.OR, Op.MIN_U);
  private static final FoldByRange.Geometry GEOMETRY =
      new FoldByRange.Geometry(64, new Dim3(64, 1, 1), new Dim3(100, 1, 1));

  private static Value offset(Builder builder, Random random, int depth) {
    return switch (random.nextInt(depth == 0 ? 4 : 9)) {
      case 0 -> builder.i64(NUMBERS[random.nextInt(NUMBERS.length)]);
      case 1 -> builder.resize(builder.coordinate(Op.THREAD_INDEX, 0), Type.I64, true);
      case 2 -> builder.resize(builder.coordinate(Op.BLOCK_INDEX, 0), Type.I64, false);
      case 3 ->
          builder.resize(
              builder.argument(new Argument(Argument.Kind.PARAMETER, null, 8, 4)),
              Type.I64,
              random.nextBoolean());
      case 4 -> builder.op(Op.SHL, offset(builder, random, depth - 1), random.nextInt(36));
      default ->
          builder.op(
              OPS.get(random.nextInt(OPS.size())),
              offset(builder, random, depth - 1),
              offset(builder, random, depth - 1));
    };
  }

  /** A loop that stores its own offsets. */
  private static Graph walk(Random random) {
    Builder builder = new Builder(new Graph(new Position("walk", 1, 1)));
    Variable at = builder.variable(offset(builder, random, 3));
    builder.times(
        builder.op(Op.ADD, builder.op(Op.AND, builder.coordinate(Op.THREAD_INDEX, 0), 3), 1),
        turn -> {
          Value address = builder.op(Op.ADD, builder.get(at), offset(builder, random, 0));
          builder.store(new Space.Anchored(Anchor.parameter(0)), address, address);
          builder.set(at, builder.op(Op.ADD, builder.get(at), offset(builder, random, 1)));
        });
    builder.exit();
    PromoteVariables.run(builder.graph());
    Simplify.run(builder.graph());
    return builder.graph();
  }

  @Test
  void anOffsetChangesOnlyIfItLeavesAnAllocationThatWasAssumedSmall() {
    int assumed = 0;
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      Graph graph = walk(random);
      var inputs =
          new Interpreter.Inputs(
              random.nextInt(64), random.nextInt(100), random.nextInt() >> random.nextInt(32));
      List<Long> wide = Interpreter.run(graph, inputs).stores();

      boolean assumes = !NarrowOffsets.run(graph, GEOMETRY, seed % 2 == 0).isEmpty();
      Verifier.verify(graph, Set.of());
      graph.instructions().stream()
          .filter(value -> value.op() == Op.STORE)
          .forEach(store -> store.setOperand(1, store.operand(0)));
      List<Long> narrow = Interpreter.run(graph, inputs).stores();

      assertThat(assumes && seed % 2 != 0).as("assumes where it may not").isFalse();
      assumed += assumes ? 1 : 0;
      for (int i = 0; i < wide.size(); i++) {
        long offset = wide.get(i);
        if (!assumes || (offset > -NarrowOffsets.MAX_BYTES && offset < NarrowOffsets.MAX_BYTES)) {
          assertThat(narrow.get(i)).as("seed " + seed).isEqualTo(offset);
        }
      }
    }
    assertThat(assumed).isBetween(100, 1400);
  }
}
