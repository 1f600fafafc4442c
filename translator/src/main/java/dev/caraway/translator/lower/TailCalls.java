package dev.caraway.translator.lower;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns a function's calls of itself into jumps, where it only returns their result, or returns it
 * combined with other integers by an operation whose order does not matter.
 */
final class TailCalls {
  private static final Set<Op> ASSOCIATIVE =
      Set.of(Op.ADD, Op.MUL, Op.AND, Op.OR, Op.XOR, Op.MIN_S, Op.MIN_U, Op.MAX_S, Op.MAX_U);

  private final Builder builder;
  private final Routine routine;
  private final Terms terms;
  private final Variable total;
  private @Nullable Op operation;

  private TailCalls(Builder builder, Routine routine) {
    this.builder = builder;
    this.routine = routine;
    terms = new Terms(builder.graph());
    total = new Variable(routine.outputs().size() == 2 ? Type.I64 : Type.I32);
  }

  /** Returns the routine with the calls that are left. */
  static Routine loop(Builder builder, Routine routine, Stack stack) {
    return new TailCalls(builder, routine).loop(stack);
  }

  private Routine loop(Stack stack) {
    List<CallSite> left = new ArrayList<>();
    for (CallSite call : routine.selfCalls()) {
      List<Value> others = othersOf(call);
      if (others == null) {
        left.add(call);
        continue;
      }
      call.open(builder);
      for (Value other : others) {
        builder.set(total, withTotal(Terms.build(builder, other)));
      }
      stack.countTailCall();
      routine.pass(builder, call.arguments());
      builder.jump(routine.entry());
    }
    if (left.size() == routine.selfCalls().size()) {
      return routine;
    }
    builder.moveTo(routine.exit());
    stack.endTailCalls();
    if (operation != null) {
      List<Value> words = routine.outputs().stream().map(builder::get).toList();
      words = builder.words(withTotal(ParameterWords.assemble(builder, words, total.type())));
      for (int i = 0; i < words.size(); i++) {
        builder.set(routine.outputs().get(i), words.get(i));
      }
    }
    Block start = builder.graph().newBlock();
    builder.moveTo(start);
    if (operation != null) {
      builder.set(total, builder.constant(total.type(), neutral(operation)));
    }
    builder.jump(routine.entry());
    return new Routine(
        start, routine.exit(), routine.inputs(), routine.outputs(), left, routine.common());
  }

  private Value withTotal(Value value) {
    return builder.op(requireNonNull(operation), builder.get(total), value);
  }

  private long neutral(Op op) {
    long sign = 1L << (total.type().bits() - 1);
    return switch (op) {
      case MUL -> 1;
      case AND, MIN_U -> -1;
      case MIN_S -> sign - 1;
      case MAX_S -> sign;
      default -> 0;
    };
  }

  /** What is combined with the call's result, or null if it is no tail call. */
  private @Nullable List<Value> othersOf(CallSite call) {
    List<Value> returned = returnedAfter(call);
    List<Value> results = call.results().stream().map(terms::of).toList();
    if (returned == null) {
      return null;
    } else if (returned.equals(results)) {
      return List.of();
    }
    Value whole = Terms.whole(returned);
    if (whole == null
        || !ASSOCIATIVE.contains(whole.op())
        || (operation != null && operation != whole.op())) {
      return null;
    }
    List<Value> others = new ArrayList<>();
    gather(whole, whole.op(), others);
    List<Value> dependent = others.stream().filter(term -> mentions(term, results)).toList();
    if (dependent.size() != 1 || !isMadeOf(dependent.get(0), results)) {
      return null;
    }
    operation = whole.op();
    others.removeAll(dependent);
    return others;
  }

  /** The outputs in terms of the variables just after a call, if nothing else happens between. */
  private @Nullable List<Value> returnedAfter(CallSite call) {
    Map<Variable, Value> held = new HashMap<>();
    Map<Value, Value> values = new HashMap<>();
    Set<Block> barred = new HashSet<>();
    routine.selfCalls().forEach(other -> barred.add(other.block()));
    for (Block block = call.after(); barred.add(block); block = block.successor(0)) {
      for (Value value : block.instructions()) {
        if (value.detail() instanceof Variable variable && isThreadWide(variable)) {
          return null;
        } else if (value.op() == Op.SET) {
          held.put(
              value.detail(Variable.class),
              values.getOrDefault(value.operand(0), value.operand(0)));
        } else if (value.op() != Op.JUMP) {
          Value term =
              value.detail() instanceof Variable variable
                  ? held.getOrDefault(variable, terms.of(variable))
                  : terms.of(value, values);
          if (term == null) {
            return null;
          }
          values.put(value, term);
        }
      }
      if (block.equals(routine.exit())) {
        return routine.outputs().stream().map(x -> held.getOrDefault(x, terms.of(x))).toList();
      }
    }
    return null;
  }

  private boolean isThreadWide(Variable variable) {
    return routine.common().contains(variable) && !routine.inputs().contains(variable);
  }

  private static void gather(Value term, Op op, List<Value> operands) {
    if (term.op() == op) {
      term.operands().forEach(operand -> gather(operand, op, operands));
    } else {
      operands.add(term);
    }
  }

  private static boolean isMadeOf(Value term, List<Value> words) {
    return words.equals(term.op() == Op.JOIN ? term.operands() : List.of(term));
  }

  private static boolean mentions(Value term, List<Value> words) {
    return words.contains(term) || term.operands().stream().anyMatch(x -> mentions(x, words));
  }
}
