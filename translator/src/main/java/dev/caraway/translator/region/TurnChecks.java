package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The checks in a CPU's loops over threads. A driver vectorises no loop that may be left early, so
 * a thread that fails only ends its turn. The first such thread fails after the loop.
 */
final class TurnChecks {
  private final WorkItem item;
  private final Builder builder;

  // For each thread, the number of the check that failed, from 1, and the pointer that it names.
  private final Cell numbers;
  private final Cell pointers;

  private final Variable number = new Variable(Type.I32);
  private final Variable pointer = new Variable(Type.I64);
  private final Variable anyFailed = new Variable(Type.I32);
  private final List<Value> checks = new ArrayList<>();
  private Block failed;

  TurnChecks(WorkItem item) {
    this.item = item;
    builder = item.builder;
    numbers = item.workspace.cell(Type.I32);
    pointers = item.workspace.cell(Type.I64);
    failed = builder.graph().newBlock();
  }

  /**
   * Builds a loop over threads, and the report after it.
   *
   * @param body builds a turn, and leaves the builder in a block that all its ways lead to
   */
  void forEachThread(Consumer<ThreadLoop.Turn> body) {
    builder.set(anyFailed, builder.i32(0));
    item.threads.forEachThread(
        true,
        turn -> {
          builder.set(number, builder.i32(0));
          body.accept(turn);
          Block last = builder.graph().newBlock();
          builder.jump(last);
          builder.moveTo(failed);
          pointers.store(builder, turn, builder.get(pointer));
          builder.jump(last);
          builder.moveTo(last);
          numbers.store(builder, turn, builder.get(number));
          builder.set(anyFailed, builder.op(Op.OR, builder.get(anyFailed), builder.get(number)));
        });
    builder.when(
        builder.op(Op.NE, builder.get(anyFailed), 0),
        () -> item.threads.forEachThread(false, this::report));
    checks.clear();
    failed = builder.graph().newBlock();
  }

  /** Stands in for a check in the turn that is being built. Its operands are given anew. */
  void add(Value check, List<Value> operands) {
    checks.add(check);
    builder.when(
        operands.get(0),
        () -> {
          builder.set(number, builder.i32(checks.size()));
          builder.set(pointer, operands.get(1));
          builder.jump(failed);
        });
  }

  private void report(ThreadLoop.Turn turn) {
    Value own = numbers.load(builder, turn);
    builder.when(
        builder.op(Op.NE, own, 0),
        () -> {
          Value address = pointers.load(builder, turn);
          for (int i = 0; i < checks.size(); i++) {
            Value isThis = builder.op(Op.EQ, own, i + 1L);
            builder.copy(checks.get(i), List.of(isThis, address, turn.rank()));
          }
        });
  }
}
