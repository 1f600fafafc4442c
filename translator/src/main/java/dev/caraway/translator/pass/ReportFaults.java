package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns each check into a branch to code that records the fault and leaves. */
public final class ReportFaults {
  public static final Space STATUS = new Space.Passed(Argument.Kind.STATUS);

  private final Map<Fault, Integer> numbers = new LinkedHashMap<>();

  /** The faults that the kernel can report, by their number less one. */
  public List<Fault> faults() {
    return List.copyOf(numbers.keySet());
  }

  public int numberOf(Fault fault) {
    return numbers.computeIfAbsent(fault, unused -> numbers.size() + 1);
  }

  public static boolean canFail(Graph graph) {
    return graph.contains(value -> value.op() == Op.FAIL_IF);
  }

  /** Whether this or an earlier launch has failed. */
  public static Value hasFailed(Builder builder, Detail.Ordering ordering) {
    Detail.Access access = new Detail.Access(STATUS, Type.I32, 1, ordering, null);
    return builder.op(Op.NE, builder.load(access, builder.i32(4L * Status.FAULT)).get(0), 0);
  }

  /** Lets no thread start, or poll for one that is gone, after a fault. */
  public static void stopAfterFault(Graph graph, boolean atStart) {
    Value first = graph.entry().instructions().get(0);
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (value.detail() == Detail.Sync.YIELD) {
            builder.when(hasFailed(builder, Detail.Ordering.VOLATILE), builder::exit);
          } else if (atStart && value.equals(first)) {
            // It need only see what earlier launches left, so a cache may answer.
            builder.when(hasFailed(builder, Detail.Ordering.PLAIN), builder::exit);
          }
          return null;
        });
  }

  public void run(Graph graph) {
    if (!canFail(graph)) {
      return;
    }
    Variable number = new Variable(Type.I32);
    Variable pointer = new Variable(Type.I64);
    Variable rank = new Variable(Type.I32);
    Block report = graph.newBlock();
    Rewriter.rewrite(
        graph,
        (builder, check) -> {
          if (check.op() != Op.FAIL_IF) {
            return null;
          }
          builder.when(
              check.operand(0),
              () -> {
                builder.set(
                    number, builder.i32(numberOf(check.detail(Detail.Failure.class).fault())));
                builder.set(pointer, check.operand(1));
                builder.set(rank, check.operand(2));
                builder.jump(report);
              });
          return List.of();
        });
    Builder builder = new Builder(graph);
    builder.moveTo(report);
    record(builder, builder.get(number), builder.get(rank), builder.get(pointer));
    builder.exit();
  }

  /** Builds the code that tells the host of a fault, by its {@link #numberOf number}. */
  public static void record(Builder builder, Value number, Value rank, Value pointer) {
    builder.procedure(
        "fault_report",
        STATUS,
        builder.i32(0),
        List.of(
            number,
            builder.argument(Argument.of(Argument.Kind.STEP)),
            builder.coordinate(Op.BLOCK_INDEX, 0),
            builder.coordinate(Op.BLOCK_INDEX, 1),
            builder.coordinate(Op.BLOCK_INDEX, 2),
            rank,
            builder.coordinate(Op.BLOCK_SIZE, 0),
            builder.coordinate(Op.BLOCK_SIZE, 1),
            builder.low(pointer),
            builder.high(pointer)));
  }
}
