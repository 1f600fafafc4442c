package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Inlines a small recursive function in itself, so that fewer of its calls go by the stack. */
final class SelfInlining {
  /** The most operations that copies may add, counted before anything is simplified. */
  private static final int BUDGET = 1200;

  private static final int MAX_BASE_CASE = 150;

  /** Each call that is left has its own code to save the variables of all levels. */
  private static final int MAX_CALLS = 8;

  /** With more, the variables of all levels no longer fit a CPU's registers. */
  private static final int MAX_LEVELS = 2;

  /** Threads that meet at one of these must be in the same copy. */
  private static final Set<Op> COLLECTIVE =
      Set.of(Op.SYNC, Op.WARP, Op.MATRIX_PRODUCT, Op.VOLATILE_ASSEMBLY);

  private SelfInlining() {}

  /** Returns the routine with the calls that are left in it and in its copies. */
  static Routine unroll(Builder builder, Routine routine) {
    List<Block> blocks = routine.blocks();
    List<Value> all = blocks.stream().flatMap(block -> block.instructions().stream()).toList();
    if (routine.selfCalls().isEmpty()
        || !blocks.contains(routine.exit())
        || all.stream().anyMatch(value -> COLLECTIVE.contains(value.op()))) {
      return routine;
    }
    Routine original = routine.copy(builder);
    List<CallSite> calls = routine.selfCalls();
    long added = 0;
    for (int level = 0; level < MAX_LEVELS; level++) {
      added += sizeOf(blocks) * calls.size();
      if (added > BUDGET || calls.size() * original.selfCalls().size() > MAX_CALLS) {
        break;
      }
      List<CallSite> deeper = new ArrayList<>();
      for (CallSite call : calls) {
        Routine copy = original.copy(builder);
        inline(builder, call, copy);
        deeper.addAll(copy.selfCalls());
      }
      calls = deeper;
    }
    List<Block> baseCases = baseCasesOf(original);
    if (baseCases.isEmpty() || sizeOf(baseCases) * calls.size() > BUDGET) {
      return routine.withSelfCalls(calls);
    }
    return routine.withSelfCalls(
        calls.stream().map(call -> tryFirst(builder, call, original, baseCases)).toList());
  }

  private static void inline(Builder builder, CallSite call, Routine copy) {
    call.open(builder);
    copy.pass(builder, call.arguments());
    builder.jump(copy.entry());
    builder.moveTo(copy.exit());
    call.takeResults(builder, copy.outputs());
    builder.jump(call.after());
  }

  /** Returns the call that is made, from the start, if no base case applies. */
  private static CallSite tryFirst(
      Builder builder, CallSite call, Routine routine, List<Block> baseCases) {
    Block otherwise = builder.graph().newBlock();
    inline(builder, call, routine.copy(builder, baseCases, otherwise));
    builder.moveTo(otherwise);
    CallSite real =
        CallSite.build(
            builder, call.arguments().stream().map(builder::get).toList(), call.results().size());
    call.takeResults(builder, real.results());
    builder.jump(call.after());
    return real;
  }

  /**
   * The blocks on the ways to the exit that make no call and change nothing, if they are few. Most
   * calls in a tree of them are such leaves.
   */
  private static List<Block> baseCasesOf(Routine routine) {
    Set<Block> calls = new HashSet<>();
    routine.selfCalls().forEach(call -> calls.add(call.block()));
    List<Block> harmless = new ArrayList<>();
    Set<Block> reached = new HashSet<>(Set.of(routine.entry()));
    for (Block block : routine.blocks()) {
      if (reached.contains(block)
          && !calls.contains(block)
          && (block.equals(routine.exit())
              || block.instructions().stream().allMatch(value -> isHarmless(routine, value)))) {
        harmless.add(block);
        reached.addAll(block.successors());
      }
    }
    List<Block> ways = new ArrayList<>();
    Set<Block> returning = new HashSet<>();
    Collections.reverse(harmless);
    for (Block block : harmless) {
      if (block.equals(routine.exit()) || !Collections.disjoint(returning, block.successors())) {
        returning.add(block);
        ways.add(block);
      }
    }
    Collections.reverse(ways);
    return sizeOf(ways) <= MAX_BASE_CASE ? ways : List.of();
  }

  private static boolean isHarmless(Routine routine, Value value) {
    return switch (value.op()) {
      case SET -> !routine.common().contains(value.detail(Variable.class));
      case LOAD -> value.access().ordering() != Detail.Ordering.VOLATILE;
      case GET, JUMP, BRANCH -> true;
      default -> value.op().isPure();
    };
  }

  private static long sizeOf(List<Block> blocks) {
    return blocks.stream()
        .flatMap(block -> block.instructions().stream())
        .filter(value -> !(value.detail() instanceof Variable))
        .count();
  }
}
