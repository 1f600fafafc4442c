package dev.caraway.translator.lower;

import dev.caraway.translator.analysis.LiveVariables;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A function that is not inlined: its calls jump to one copy, which jumps back by a site number.
 */
final class SharedFunction {
  /** A call, and the function that makes it if the callee may enter that again. */
  private record Call(CallSite site, @Nullable SharedFunction reentered) {}

  private final Builder builder;
  private final FunctionBody body;
  private final Variable returnSite = new Variable(Type.I32);
  private final List<Call> calls = new ArrayList<>();
  private Routine routine;
  private List<Routine> levels = List.of();
  private Map<Block, Set<Variable>> liveVariables = Map.of();

  /** No call saves a variable that is the whole thread's. */
  SharedFunction(Builder builder, FunctionBody body, Set<Variable> threadWide) {
    this.builder = builder;
    this.body = body;
    routine =
        new Routine(
            body.entry(), body.exit(), body.inputs(), body.outputs(), List.of(), threadWide);
  }

  FunctionBody body() {
    return body;
  }

  /** Builds a call. A caller that this function may enter again has its variables saved. */
  List<Value> call(List<Value> arguments, @Nullable SharedFunction reentered) {
    CallSite call = CallSite.build(builder, arguments, routine.outputs().size());
    calls.add(new Call(call, reentered));
    return call.results().stream().map(builder::get).toList();
  }

  /** The blocks that stand for its calls. */
  Stream<Block> callBlocks() {
    return calls.stream().map(call -> call.site.block());
  }

  /**
   * Makes the calls of a function that recurses only through itself fewer and cheaper.
   *
   * @param allCalls the {@link #callBlocks} of every function
   * @param budget the operations that its {@link Levels} may add
   */
  void simplifyRecursion(Stack stack, Set<Block> allCalls, int budget) {
    List<Block> blocks = routine.blocks();
    Set<Block> reached = new HashSet<>(blocks);
    List<CallSite> own =
        calls.stream()
            .filter(call -> equals(call.reentered) && reached.contains(call.site.block()))
            .map(Call::site)
            .toList();
    // A call of another shared function could not be copied, and might lead back here.
    if (own.isEmpty()
        || !reached.contains(routine.exit())
        || blocks.stream().filter(allCalls::contains).count() > own.size()) {
      return;
    }
    routine = InvariantArguments.share(builder, routine.withSelfCalls(own));
    routine = TailCalls.loop(builder, routine, stack);
    levels = Levels.of(builder, routine, budget);
    calls.removeIf(call -> call.reentered != null);
    routine.selfCalls().forEach(call -> calls.add(new Call(call, this)));
  }

  /** Runs once every function is lowered, and before any is connected. */
  void findLiveVariables() {
    builder.moveTo(routine.exit());
    // The return reads it, so a call must save it.
    builder.get(returnSite);
    liveVariables = LiveVariables.from(routine.entry(), builder.graph().budget());
  }

  /** Sends the calls from outside through the levels, and what is left through the function. */
  void connect(Stack stack) {
    List<Call> entering = calls.stream().filter(call -> call.reentered == null).toList();
    for (Routine level : levels) {
      connect(level, entering, new Variable(Type.I32), stack);
      entering = level.selfCalls().stream().map(call -> new Call(call, null)).toList();
    }
    Stream<Call> reentering = calls.stream().filter(call -> call.reentered != null);
    connect(routine, Stream.concat(entering.stream(), reentering).toList(), returnSite, stack);
  }

  private void connect(Routine callee, List<Call> callers, Variable site, Stack stack) {
    boolean isFirst = callee.equals(levels.isEmpty() ? routine : levels.get(0));
    List<Block> resumes = new ArrayList<>();
    for (Call call : callers) {
      List<Variable> saved = call.reentered == null ? List.of() : call.reentered.savedAt(call.site);
      call.site.open(builder);
      save(saved, stack);
      builder.set(site, builder.i32(resumes.size()));
      if (isFirst && call.reentered == null) {
        callee.passAll(builder, call.site.arguments());
      } else {
        callee.pass(builder, call.site.arguments());
      }
      builder.jump(callee.entry());

      builder.moveTo(builder.graph().newBlock());
      resumes.add(builder.block());
      call.site.takeResults(builder, callee.outputs());
      restore(saved, stack);
      builder.jump(call.site.after());
    }
    // The first call is from outside, and a recursive function returns there least often.
    builder.moveTo(callee.exit());
    Value number = builder.get(site);
    for (int i = resumes.size() - 1; i > 0; i--) {
      builder.jumpIf(builder.op(Op.EQ, number, i), resumes.get(i));
    }
    builder.jump(resumes.get(0));
  }

  /** What this function needs after one of its calls, the largest first to keep them aligned. */
  private List<Variable> savedAt(CallSite call) {
    return liveVariables.getOrDefault(call.after(), Set.of()).stream()
        .filter(live -> !routine.common().contains(live) && !call.results().contains(live))
        .sorted(Comparator.comparingInt(variable -> -variable.type().bytes()))
        .toList();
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
