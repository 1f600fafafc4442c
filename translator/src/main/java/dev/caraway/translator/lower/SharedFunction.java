package dev.caraway.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Position;
import dev.caraway.translator.analysis.LiveVariables;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A function that is not inlined: its calls jump to one copy, which jumps back by a site number.
 */
final class SharedFunction {
  /**
   * One call. It runs through these blocks in order, and the callee between the middle two. Until
   * {@link #connect}, the first jumps straight to the last, which is the caller's view of it.
   */
  private record Call(
      Block save,
      Block enter,
      Block resume,
      Block restore,
      @Nullable SharedFunction reentered,
      Position position) {}

  private final Builder builder;
  private final FunctionBody body;
  private final Variable returnSite = new Variable(Type.I32);
  private final List<Call> calls = new ArrayList<>();
  private Map<Block, Set<Variable>> liveVariables = Map.of();
  private @Nullable Value site;

  SharedFunction(Builder builder, FunctionBody body) {
    this.builder = builder;
    this.body = body;
  }

  FunctionBody body() {
    return body;
  }

  /** Builds a call. A caller that this function may enter again has its variables saved. */
  List<Value> call(List<Value> arguments, @Nullable SharedFunction reentered) {
    Graph graph = builder.graph();
    Call call =
        new Call(
            graph.newBlock(),
            graph.newBlock(),
            graph.newBlock(),
            graph.newBlock(),
            reentered,
            builder.position());
    builder.jump(call.save);
    builder.moveTo(call.save);
    builder.jump(call.restore);
    builder.moveTo(call.enter);
    builder.set(returnSite, builder.i32(calls.size()));
    body.enter(arguments);
    builder.moveTo(call.resume);
    List<Value> results = body.results();
    builder.jump(call.restore);
    builder.moveTo(call.restore);
    calls.add(call);
    return results;
  }

  /** Runs once every function is lowered, and before any is connected. */
  void findLiveVariables() {
    builder.moveTo(body.exit());
    site = builder.get(returnSite);
    liveVariables = LiveVariables.from(body.entry(), builder.graph().budget());
  }

  /** Sends the calls through the function. Those that share a variable never save it. */
  void connect(Stack stack, Set<Variable> threadWide) {
    for (Call call : calls) {
      builder.setPosition(call.position);
      List<Variable> saved = new ArrayList<>();
      if (call.reentered != null) {
        saved.addAll(call.reentered.liveVariables.getOrDefault(call.restore, Set.of()));
        saved.removeAll(threadWide);
        saved.sort(Comparator.comparingInt(variable -> -variable.type().bytes()));
      }
      call.save.instructions().clear();
      call.save.successors().clear();
      call.restore.removePredecessor(call.save);
      builder.moveTo(call.save);
      save(saved, stack);
      builder.jump(call.enter);
      Block restoring = builder.graph().splitEdge(call.resume, call.restore);
      Value jump = restoring.instructions().remove(0);
      builder.moveTo(restoring);
      restore(saved, stack);
      restoring.add(jump);
    }
    builder.moveTo(body.exit());
    for (int i = 0; i < calls.size() - 1; i++) {
      builder.jumpIf(builder.op(Op.EQ, requireNonNull(site), i), calls.get(i).resume);
    }
    builder.jump(calls.get(calls.size() - 1).resume);
  }

  private void save(List<Variable> variables, Stack stack) {
    if (variables.isEmpty()) {
      return;
    }
    Value address = stack.pushFrame(sizeOf(variables));
    for (Variable variable : variables) {
      Value value = builder.get(variable);
      builder.store(
          Space.Cuda.LOCAL,
          address,
          value.type() == Type.BOOL ? builder.resize(value, Type.I8, false) : value);
      address = builder.op(Op.ADD, address, variable.type().bytes());
    }
  }

  private void restore(List<Variable> variables, Stack stack) {
    Value address = variables.isEmpty() ? builder.i32(0) : stack.popFrame(sizeOf(variables));
    for (Variable variable : variables) {
      boolean flag = variable.type() == Type.BOOL;
      Value value = builder.load(Space.Cuda.LOCAL, flag ? Type.I8 : variable.type(), address);
      builder.set(variable, flag ? builder.op(Op.NE, value, 0) : value);
      address = builder.op(Op.ADD, address, variable.type().bytes());
    }
  }

  private static int sizeOf(List<Variable> variables) {
    return variables.stream().mapToInt(variable -> variable.type().bytes()).sum();
  }
}
