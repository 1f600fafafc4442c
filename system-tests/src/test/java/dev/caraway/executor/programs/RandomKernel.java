package dev.caraway.executor.programs;

import dev.caraway.executor.programs.Operations.Condition;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A seeded kernel of nested branches, loops, exits, barriers and warp operations, and its model.
 */
final class RandomKernel {
  static final int BLOCKS = 3;
  static final int DATA_REGISTERS = 6;
  static final int LOCAL_WORDS = 4;

  private static final int BLOCK_REGISTER = DATA_REGISTERS;
  private static final int WARP_REGISTER = DATA_REGISTERS + 1;
  private static final int MAX_DEPTH = 4;
  private static final int[] BLOCK_SIZES = {20, 32, 48, 64, 96, 160, 416};

  /** Which threads run a statement together, and so what they may do there. */
  private enum Group {
    BLOCK,
    WARP,
    /** The lanes of a mask that the program keeps. */
    LANES,
    THREAD
  }

  /** A label after the current statement, and the model's threads that wait there. */
  private record Exit(String label, BitSet waiting) {}

  private record Context(Group group, String mask, List<Exit> exits, int depth) {}

  final int threads;
  final int argument;
  private final boolean synchronises;
  private final Random random;
  private final Operations operations;
  private final Piece body;
  private int names;
  private int registers = WARP_REGISTER + 1;
  private int statementsLeft;

  RandomKernel(int seed, boolean synchronises) {
    this.synchronises = synchronises;
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    threads = BLOCK_SIZES[random.nextInt(BLOCK_SIZES.length)];
    argument = random.nextInt();
    operations = new Operations(random, threads);
    statementsLeft = 8 + random.nextInt(40);
    List<Piece> pieces = new ArrayList<>();
    while (statementsLeft > 0) {
      pieces.add(statement(new Context(Group.BLOCK, "-1", List.of(), 0)));
    }
    body = Piece.sequence(pieces);
  }

  String ptx() {
    return """
        .version 8.0
        .target sm_80
        .address_size 64
        .entry run(.param .u64 results, .param .u32 argument) {
        .reg .b32 r<%d>, m<%d>, s, t, rank, lane, words, lanes, locals; .reg .b64 out, total; .reg .pred p, q, yes;
        .shared .u32 block_words[%d]; .shared .align 128 .u32 lane_words[%3$d]; .local .u32 own[%d];
        mov.u32 rank, %%tid.x; mov.u32 lane, %%laneid; mov.u32 r3, %%ctaid.x; ld.param.u32 r4, [argument];
        mov.u32 words, block_words; mov.u32 lanes, lane_words; mov.u32 locals, own; mov.pred yes, 1;
        mad.lo.u32 t, r3, %3$d, rank; ld.param.u64 total, [results];
        mad.wide.u32 out, t, %d, total; add.u64 out, out, 4;
        mul.hi.u32 r0, t, r4; mul.lo.u32 r1, t, r4; shr.u32 r1, r1, 9; mov.u32 r2, rank; mov.u32 r5, 5;
        mad.lo.u32 r6, r3, 37, r4; shr.u32 r7, rank, 5; mad.lo.u32 r7, r7, 23, r6;
        st.local.u32 [own], 0; st.local.u32 [own+4], 0; st.local.u32 [own+8], 0; st.local.u32 [own+12], 0;
        mad.lo.u32 t, rank, 4, words; st.shared.u32 [t], 0;
        """
            .formatted(registers, names + 1, threads, LOCAL_WORDS, 4 * DATA_REGISTERS)
        + body.ptx()
        + "DONE: "
        + Operations.storeResults()
        + "ret;\n}\n";
  }

  /** The sum that threads add to atomically, and then each thread's data registers. */
  int[] expected() {
    int[] results = new int[1 + BLOCKS * threads * DATA_REGISTERS];
    for (int index = 0; index < BLOCKS; index++) {
      ModelBlock block = start(index);
      body.run(block);
      results[0] += block.total;
      for (int i = 0; i < threads * DATA_REGISTERS; i++) {
        results[1 + index * threads * DATA_REGISTERS + i] =
            block.registers[i % DATA_REGISTERS][i / DATA_REGISTERS];
      }
    }
    return results;
  }

  private ModelBlock start(int index) {
    ModelBlock block = new ModelBlock(threads, registers, LOCAL_WORDS);
    block.assign(0, t -> (int) (((index * threads + t) * Integer.toUnsignedLong(argument)) >>> 32));
    block.assign(1, t -> ((index * threads + t) * argument) >>> 9);
    block.assign(2, t -> t);
    block.assign(3, t -> index);
    block.assign(4, t -> argument);
    block.assign(5, t -> 5);
    block.assign(BLOCK_REGISTER, t -> index * 37 + argument);
    block.assign(WARP_REGISTER, t -> (t >> 5) * 23 + index * 37 + argument);
    return block;
  }

  private Piece statements(Context context) {
    return Piece.sequence(
        IntStream.range(0, 1 + random.nextInt(4)).mapToObj(i -> statement(context)).toList());
  }

  private Piece statement(Context context) {
    boolean nests = statementsLeft-- > 0 && context.depth < MAX_DEPTH;
    boolean warp = synchronises && context.group != Group.THREAD;
    boolean block = context.group == Group.BLOCK;
    boolean wholeWarp = block || context.group == Group.WARP;
    int choice = random.nextInt(20);
    if (choice < 3 && nests) {
      return branch(context);
    } else if (choice < 6 && nests) {
      return loop(context);
    } else if (choice == 6 || choice == 7) {
      return context.exits.isEmpty() ? operations.solo() : leave(context);
    } else if (choice == 8 && random.nextBoolean()) {
      return exit();
    } else if (choice >= 9 && choice < 12 && warp) {
      return operations.exchange(context.mask);
    } else if (choice == 12 && warp) {
      return operations.collective(
          context.mask, wholeWarp && random.nextBoolean() ? WARP_REGISTER : operations.register());
    } else if (choice == 13 && wholeWarp) {
      return operations.scramble(block ? BLOCK_REGISTER : WARP_REGISTER);
    } else if ((choice == 14 || choice == 15) && block && synchronises) {
      return random.nextInt(4) == 0 ? operations.barrierCount() : blockExchange();
    }
    return operations.solo();
  }

  /** A narrower group half of the time, so that deep code can still synchronise. */
  private Group someGroup(Context context) {
    Group group =
        random.nextBoolean()
            ? context.group
            : Group.values()[random.nextInt(Group.values().length)];
    boolean votes = synchronises && context.group != Group.THREAD;
    return group == Group.LANES && !votes ? Group.THREAD : group;
  }

  private int registerFor(Group group) {
    return group == Group.BLOCK
        ? BLOCK_REGISTER
        : group == Group.WARP ? WARP_REGISTER : operations.register();
  }

  /** Threads may jump ahead only as a whole group, or others would wait for them. */
  private Context inside(Context outer, Group decider, String mask, List<Exit> newExits) {
    Group group = decider.compareTo(outer.group) > 0 ? decider : outer.group;
    List<Exit> exits = new ArrayList<>(group == outer.group ? outer.exits : List.of());
    exits.addAll(newExits);
    return new Context(group, mask, group == Group.LANES ? List.of() : exits, outer.depth + 1);
  }

  private Piece branch(Context context) {
    Group decider = someGroup(context);
    Condition condition = operations.condition(registerFor(decider));
    int id = names;
    names += 2;
    boolean masked = decider == Group.LANES;
    Piece first = statements(inside(context, decider, masked ? "m" + id : context.mask, List.of()));
    Piece second =
        random.nextBoolean()
            ? Piece.sequence(List.of())
            : statements(
                inside(context, decider, masked ? "m" + (id + 1) : context.mask, List.of()));
    String masks =
        "vote.sync.ballot.b32 m%d, p, %s; vote.sync.ballot.b32 m%d, !p, %2$s;\n"
            .formatted(id, context.mask, id + 1);
    return new Piece(
        condition.ptx() + (masked ? masks : "") + ifElse(id, first.ptx(), second.ptx()),
        m -> m.branch(condition.in(m), () -> first.run(m), () -> second.run(m)));
  }

  private static String ifElse(int id, String first, String second) {
    return "@!p bra ELSE%d;\n%sbra END%1$d;\nELSE%1$d:\n%sEND%1$d:\n".formatted(id, first, second);
  }

  /** A loop of up to three trips. Some are irreducible: a jump enters them halfway. */
  private Piece loop(Context context) {
    Group decider = someGroup(context);
    int id = names++;
    int counter = registers++;
    int source = registerFor(decider);
    boolean masked = decider == Group.LANES;
    Exit next = new Exit("NEXT" + id, new BitSet());
    Exit end = new Exit("END" + id, new BitSet());
    Context inner = inside(context, decider, masked ? "m" + id : context.mask, List.of(next, end));
    Piece first = statements(inner);
    Piece second = random.nextBoolean() ? statements(inner) : operations.solo();
    Condition entry =
        !masked && random.nextInt(4) == 0 ? operations.condition(registerFor(decider)) : null;
    String ptx =
        "and.b32 r%d, r%d, 3; mov.b32 m%d, %s;\n".formatted(counter, source, id, context.mask)
            + (entry == null ? "" : entry.ptx() + "@p bra HALF" + id + ";\n")
            + "TOP%d: setp.gt.s32 p, r%d, 0;\n".formatted(id, counter)
            + (masked ? "vote.sync.ballot.b32 m%d, p, m%1$d;\n".formatted(id) : "")
            + "@!p bra END%d;\n%sHALF%1$d:\n%sNEXT%1$d: sub.s32 r%d, r%4$d, 1; bra TOP%1$d;\nEND%1$d:\n"
                .formatted(id, first.ptx(), second.ptx(), counter);
    return new Piece(
        ptx,
        m -> {
          m.assign(counter, t -> m.registers[source][t] & 3);
          BitSet halfway = m.park(entry == null ? t -> false : entry.in(m));
          do {
            end.waiting.or(m.park(t -> m.registers[counter][t] <= 0));
            first.run(m);
            release(halfway, m);
            second.run(m);
            release(next.waiting, m);
            m.assign(counter, t -> m.registers[counter][t] - 1);
          } while (!m.active.isEmpty());
          release(end.waiting, m);
        });
  }

  private static void release(BitSet waiting, ModelBlock block) {
    block.active.or(waiting);
    waiting.clear();
  }

  private Piece leave(Context context) {
    Exit exit = context.exits.get(random.nextInt(context.exits.size()));
    Condition condition = operations.condition(registerFor(context.group));
    return new Piece(
        condition.ptx() + "@p bra " + exit.label + ";\n",
        m -> exit.waiting.or(m.park(condition.in(m))));
  }

  private Piece exit() {
    Condition condition = new Condition(random.nextInt(WARP_REGISTER + 1), 7 << random.nextInt(4));
    String ptx =
        random.nextBoolean()
            ? "@p bra DONE;\n"
            : ifElse(names++, Operations.storeResults() + "exit;\n", "");
    return new Piece(condition.ptx() + ptx, m -> m.park(condition.in(m)));
  }

  /**
   * Threads swap words through shared memory, at times meeting at two different barrier
   * instructions.
   */
  private Piece blockExchange() {
    String barrier = "barrier.sync 0;\n";
    List<Piece> first = List.of(operations.publish(), operations.read());
    String firstPtx = first.get(0).ptx() + barrier + first.get(1).ptx();
    if (random.nextInt(4) > 0) {
      return new Piece(firstPtx + barrier, Piece.sequence(first).effect());
    }
    Condition condition = operations.condition(operations.register());
    List<Piece> second = List.of(operations.publish(), operations.read());
    return new Piece(
        condition.ptx()
            + ifElse(names++, firstPtx, second.get(0).ptx() + barrier + second.get(1).ptx())
            + barrier,
        m -> {
          m.branch(condition.in(m), () -> first.get(0).run(m), () -> second.get(0).run(m));
          m.branch(condition.in(m), () -> first.get(1).run(m), () -> second.get(1).run(m));
        });
  }
}
