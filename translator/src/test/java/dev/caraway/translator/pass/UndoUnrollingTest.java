package dev.caraway.translator.pass;

import static org.assertj.core.api.Assertions.assertThat;

import dev.caraway.translator.Position;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Printer;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ir.Verifier;
import dev.caraway.translator.roll.UndoUnrolling;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Random unrolled loops store the same, whether or not their turns make one even walk. */
class UndoUnrollingTest {
  private static final Space MEMORY = new Space.Slots("memory", Type.I32, 1);

  private enum Flaw {
    NONE,
    GAP_BETWEEN_ROUNDS,
    USES_THE_ROUND,
    SECOND_SUM_OF_ROUNDS
  }

  private static Graph unrolled(Random random, Flaw flaw) {
    Builder builder = new Builder(new Graph(new Position("loop", 1, 1)));
    int copies = 4 << random.nextInt(2);
    int step = 1 + random.nextInt(4);
    boolean stores = random.nextBoolean();
    Type type = random.nextBoolean() ? Type.I32 : Type.I64;
    Value thread = builder.coordinate(Op.THREAD_INDEX, 0);
    Value start = builder.resize(builder.op(Op.MUL, thread, 1000), type, true);
    Variable sum = builder.variable(thread);
    Variable rounds = builder.variable(thread);
    Variable last = new Variable(type);
    builder.times(
        builder.i32(16 + random.nextInt(8)),
        round -> {
          long stride = (long) copies * step + (flaw == Flaw.GAP_BETWEEN_ROUNDS ? 1 : 0);
          Value moved = builder.op(Op.MUL, builder.resize(round, type, false), stride);
          for (int copy = 0; copy < copies; copy++) {
            Value at = builder.op(Op.ADD, builder.op(Op.ADD, start, moved), (long) copy * step);
            Value word = builder.load(MEMORY, Type.I32, at);
            word = flaw == Flaw.USES_THE_ROUND ? builder.op(Op.XOR, word, round) : word;
            builder.set(sum, builder.op(Op.ADD, builder.get(sum), word));
            builder.set(last, at);
            if (stores) {
              builder.store(MEMORY, at, builder.get(sum));
            }
          }
          if (flaw == Flaw.SECOND_SUM_OF_ROUNDS) {
            builder.set(rounds, builder.op(Op.MUL, builder.get(rounds), 3));
          }
        });
    for (Variable result : new Variable[] {sum, rounds, last}) {
      builder.store(MEMORY, builder.i32(0), builder.resize(builder.get(result), Type.I32, false));
    }
    builder.exit();
    PromoteVariables.run(builder.graph());
    Simplify.run(builder.graph());
    return builder.graph();
  }

  @Test
  void onlyAnEvenWalkBecomesOneLoop() {
    Interpreter.Inputs inputs = new Interpreter.Inputs(7, 0, 0);
    for (int seed = 0; seed < 400; seed++) {
      Flaw flaw = Flaw.values()[seed % Flaw.values().length];
      Graph graph = unrolled(new Random(seed * 0x9E3779B97F4A7C15L), flaw);
      Interpreter.Trace before = Interpreter.run(graph, inputs);

      UndoUnrolling.run(graph, () -> Simplify.run(graph));

      Verifier.verify(graph, Set.of());
      assertThat(Interpreter.run(graph, inputs)).as(() -> Printer.print(graph)).isEqualTo(before);
      assertThat(graph.contains(value -> value.detail() instanceof Detail.Lanes))
          .as(() -> flaw + "\n" + Printer.print(graph))
          .isEqualTo(flaw == Flaw.NONE);
    }
  }
}
