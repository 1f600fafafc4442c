package dev.caraway.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Position;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Verifier;
import dev.caraway.translator.roll.RollUp;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Random unrolled code, some of whose turns are subtly unlike the rest, stores the same. */
class RollUpTest {
  private static final int TURNS = 24;
  private static final int STORES = 6;
  private static final int STEPS = 12;
  private static final List<Op> OPS = List.of(Op.ADD, Op.SUB, Op.XOR, Op.MUL, Op.OR, Op.MIN_U);

  /** Each turn draws the same random choices. The odd one is then changed at one step. */
  private static Graph unrolled(long seed, int oddTurn, int oddStep) {
    Builder builder = new Builder(new Graph(new Position("turns", 1, 1)));
    Value thread = builder.coordinate(Op.THREAD_INDEX, 0);
    Value block = builder.coordinate(Op.BLOCK_INDEX, 0);
    Value carried = builder.op(Op.XOR, thread, block);
    for (int turn = 0; turn < TURNS; turn++) {
      Random random = new Random(seed);
      List<Value> values = new ArrayList<>(List.of(thread, carried));
      for (int step = 0; step < STORES * STEPS; step++) {
        long number = 2 + random.nextInt(64) + (long) turn * random.nextInt(4);
        boolean odd = turn == oddTurn && step == oddStep;
        Value other =
            switch (random.nextInt(3)) {
              case 0 -> values.get(random.nextInt(values.size()));
              case 1 -> builder.op(Op.OR, builder.op(Op.SHL, thread, 4), number);
              default -> builder.op(Op.ADD, builder.op(Op.MUL, block, number), turn);
            };
        Value last = step % STEPS == 0 ? thread : values.get(values.size() - 1);
        Op op = OPS.get(random.nextInt(OPS.size()));
        values.add(builder.op(odd ? Op.AND : op, builder.op(Op.SHR_U, last, 1), other));
        if (step % STEPS == STEPS - 1) {
          // A place of its own gives each store of a turn its own shape.
          builder.store(
              new Space.Slots("out" + step, Type.I32, 1), builder.i32(0), values.get(step + 2));
        }
      }
      // The loaded word ties what is carried to its turn.
      Value word =
          builder.load(new Space.Slots("in", Type.I32, TURNS), Type.I32, builder.i32(turn));
      carried = builder.op(Op.ADD, values.get(values.size() - 1), word);
    }
    builder.store(new Space.Slots("last", Type.I32, 1), builder.i32(0), carried);
    builder.exit();
    Simplify.run(builder.graph());
    return builder.graph();
  }

  private static List<Interpreter.Trace> traces(Graph graph) {
    return IntStream.of(0, 1, 37, 1023)
        .mapToObj(thread -> Interpreter.run(graph, new Interpreter.Inputs(thread, thread + 5, 0)))
        .toList();
  }

  @Test
  void turnsThatAreSpeltInTwoWaysAreStillRolledUp() {
    Builder builder = new Builder(new Graph(new Position("turns", 1, 1)));
    Value thread = builder.coordinate(Op.THREAD_INDEX, 0);
    for (int turn = 0; turn < 280; turn++) {
      Value word = builder.op(turn < 50 ? Op.ADD : Op.XOR, thread, turn + 1L);
      for (int step = 0; step < 50; step++) {
        word = builder.op(Op.XOR, builder.op(Op.MUL, word, 3), thread);
      }
      builder.store(new Space.Slots("out", Type.I32, 1), builder.i32(0), word);
    }
    builder.exit();
    Graph graph = builder.graph();
    List<Interpreter.Trace> before = traces(graph);
    int length = graph.instructions().size();

    RollUp.run(graph);
    Simplify.run(graph);

    assertThat(traces(graph)).isEqualTo(before);
    assertThat(graph.instructions()).hasSizeLessThan(length / 4);
  }

  @Test
  void rollingUpChangesNoStore() {
    int rolled = 0;
    for (int seed = 0; seed < Integer.getInteger("seeds", 40); seed++) {
      Random random = new Random(seed);
      Graph graph = unrolled(seed, random.nextInt(2 * TURNS), random.nextInt(STORES * STEPS));
      List<Interpreter.Trace> before = traces(graph);
      int length = graph.instructions().size();

      RollUp.run(graph);
      Verifier.verify(graph, Set.of());
      Simplify.run(graph);

      assertThat(traces(graph)).as("seed " + seed).isEqualTo(before);
      rolled += graph.instructions().size() < length / 2 ? 1 : 0;
    }
    assertThat(rolled).as("graphs that were rolled up").isGreaterThan(10);
  }
}
