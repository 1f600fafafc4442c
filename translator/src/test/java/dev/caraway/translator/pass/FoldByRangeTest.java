package dev.caraway.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.testing.Slow;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Printer;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Verifier;
import dev.caraway.translator.roll.UnrollShortLoops;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** This pass removes memory checks, so it must never be wrong. Try more with {@code -Dseeds=N}. */
@Slow
class FoldByRangeTest {
  private static final int BLOCKS = 3;

  @Test
  void randomProgramsStoreTheSameAndFaultInTheSamePlace() {
    for (int seed = 0; seed < Integer.getInteger("seeds", 4000); seed++) {
      Random random = new Random(seed * 0x9E3779B97F4A7C15L);
      Graph graph = RandomIndexing.build(random);
      int threads = 1 + random.nextInt(40);
      List<Interpreter.Inputs> inputs = inputs(random, threads);
      List<Interpreter.Trace> before = inputs.stream().map(i -> Interpreter.run(graph, i)).toList();

      optimise(graph, threads, random.nextInt(4) != 0);
      if (random.nextBoolean()) {
        // It takes the counts of turns that were just found.
        UnrollShortLoops.run(graph);
        Verifier.verify(graph, Set.of());
      }

      for (int i = 0; i < inputs.size(); i++) {
        String place = "seed " + seed + " with " + inputs.get(i);
        assertThat(Interpreter.run(graph, inputs.get(i)))
            .as(() -> place + "\n" + Printer.print(graph))
            .isEqualTo(before.get(i));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"960, false", "959, true"})
  void aCheckInALoopGoesOnlyIfNoIndexReachesTheEnd(int length, boolean stays) {
    Builder builder = new Builder(new Graph(new Position("loop", 1, 1)));
    Value block = builder.op(Op.MUL, builder.coordinate(Op.BLOCK_INDEX, 0), 32);
    Value thread = builder.op(Op.ADD, block, builder.coordinate(Op.THREAD_INDEX, 0));
    builder.times(
        builder.i32(10),
        round -> {
          Value index = builder.op(Op.ADD, builder.op(Op.MUL, round, 32L * BLOCKS), thread);
          Value wide = builder.resize(index, Type.I64, true);
          Value outside = builder.op(Op.LE_U, builder.i64(length), wide);
          builder.failIf(outside, Fault.Kind.ILLEGAL_ADDRESS, "a store", wide);
        });
    builder.exit();

    optimise(builder.graph(), 32, true);

    assertThat(builder.graph().contains(value -> value.op() == Op.FAIL_IF)).isEqualTo(stays);
  }

  @ParameterizedTest
  @CsvSource({"4, 256, false", "4, 252, true", "2, 256, true"})
  void aCheckGoesOnlyIfTheAccessIsBothInsideAndAligned(int stride, int bytes, boolean stays) {
    Builder builder = new Builder(new Graph(new Position("tile", 1, 1)));
    Value offset = builder.op(Op.MUL, builder.coordinate(Op.THREAD_INDEX, 0), stride);
    Value outside = builder.op(Op.LE_U, builder.i32(bytes), offset);
    Value misaligned = builder.op(Op.NE, builder.op(Op.AND, offset, 3), 0);
    builder.failIf(
        builder.op(Op.OR, outside, misaligned),
        Fault.Kind.ILLEGAL_ADDRESS,
        "a load",
        builder.i64(0));
    builder.exit();
    optimise(builder.graph(), 64, true);
    assertThat(builder.graph().contains(value -> value.op() == Op.FAIL_IF)).isEqualTo(stays);
  }

  private static List<Interpreter.Inputs> inputs(Random random, int threads) {
    List<Interpreter.Inputs> inputs = new ArrayList<>();
    for (int thread : List.of(0, threads - 1, random.nextInt(threads))) {
      for (int block = 0; block < BLOCKS; block++) {
        int parameter = random.nextInt(4) == 0 ? random.nextInt() : random.nextInt(60) - 10;
        inputs.add(new Interpreter.Inputs(thread, block, parameter));
      }
    }
    return inputs;
  }

  private static void optimise(Graph graph, int threads, boolean exact) {
    FoldByRange.Geometry geometry =
        exact
            ? new FoldByRange.Geometry(threads, new Dim3(threads, 1, 1), new Dim3(BLOCKS, 1, 1))
            : new FoldByRange.Geometry(threads, null, null);
    PromoteVariables.run(graph);
    Simplify.run(graph);
    for (int round = 0; round < 2; round++) {
      FoldByRange.run(graph, geometry);
      Simplify.run(graph);
      Verifier.verify(graph, Set.of());
    }
  }
}
