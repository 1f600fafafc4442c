package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Shuffles, votes and reductions: the lanes share their operands, and each works out its result.
 */
final class WarpInstructions {
  /** The first architecture whose warp instructions wait for their mask. */
  private static final int INDEPENDENT_THREADS = 70;

  private WarpInstructions() {}

  static void addTo(InstructionTable table) {
    add(table, "shfl sync up|down|bfly|idx b32", 5, INDEPENDENT_THREADS, WarpInstructions::shuffle);
    add(table, "vote sync all|any|uni pred", 3, INDEPENDENT_THREADS, WarpInstructions::vote);
    add(table, "vote sync ballot b32", 3, INDEPENDENT_THREADS, WarpInstructions::vote);
    add(table, "match any|all sync b32|b64", 3, INDEPENDENT_THREADS, WarpInstructions::match);
    add(table, "redux sync add|min|max u32|s32", 3, 80, WarpInstructions::reduce);
    add(table, "redux sync and|or|xor b32", 3, 80, WarpInstructions::reduce);
    table.add("shfl up|down|bfly|idx b32", 4, WarpInstructions::shuffle);
    table.add("vote all|any|uni pred", 2, WarpInstructions::vote);
    table.add("vote ballot b32", 2, WarpInstructions::vote);
    table.add("activemask b32", 1, site -> site.write(activeLanes(site.builder())));
    table.add(
        "bar warp sync", 1, site -> site.builder().share(site.read(0, PtxType.B32), List.of()));
  }

  private static void add(
      InstructionTable table,
      String pattern,
      int operands,
      int nativeFrom,
      Consumer<Site> portable) {
    table.add(
        pattern,
        operands,
        site -> {
          if (site.target().ptxArchitecture() >= nativeFrom && NativeInstruction.accepts(site)) {
            NativeInstruction.lower(site, Op.VOLATILE_ASSEMBLY, portable);
          } else {
            portable.accept(site);
          }
        });
  }

  private static Value activeLanes(Builder builder) {
    builder.sync(Detail.Sync.CONVERGE);
    return builder.emit(Op.MEMBERS, Type.I32);
  }

  /** The forms from before {@code .sync} work on whichever lanes are there. */
  private static void share(Site site, List<Value> words) {
    Value mask =
        site.has("sync")
            ? site.read(site.operandCount() - 1, PtxType.B32)
            : activeLanes(site.builder());
    site.builder().share(mask, words);
  }

  private static void shuffle(Site site) {
    Builder builder = site.builder();
    Value lane = builder.lane();
    Value distance = builder.op(Op.AND, site.read(2), 31);
    Value control = site.read(3);
    Value segmentBits = builder.op(Op.AND, builder.op(Op.SHR_U, control, 8), 31);
    Value innerBits = builder.op(Op.XOR, segmentBits, 31);
    Value segment = builder.op(Op.AND, lane, segmentBits);
    Value bound = builder.op(Op.OR, segment, builder.op(Op.AND, control, innerBits));
    Value source =
        switch (site.choice("idx", "up", "down", "bfly")) {
          case "up" -> builder.op(Op.SUB, lane, distance);
          case "down" -> builder.op(Op.ADD, lane, distance);
          case "bfly" -> builder.op(Op.XOR, lane, distance);
          default -> builder.op(Op.OR, segment, builder.op(Op.AND, distance, innerBits));
        };
    Value inRange =
        site.has("up") ? builder.op(Op.LE_S, bound, source) : builder.op(Op.LE_S, source, bound);
    share(site, List.of(site.read(1)));
    writeWithPredicate(
        site, builder.peek(builder.select(inRange, source, lane), builder.i32(0)), inRange);
  }

  private static void writeWithPredicate(Site site, Value value, Value predicate) {
    if (site.operand(0) instanceof Operand.Pair pair) {
      site.write(pair.first(), PtxType.B32, value);
      site.write(pair.second(), PtxType.PRED, predicate);
    } else {
      site.write(0, PtxType.B32, value);
    }
  }

  private static void vote(Site site) {
    Builder builder = site.builder();
    share(site, List.of(builder.resize(site.read(1, PtxType.PRED), Type.I32, false)));
    Value members = builder.emit(Op.MEMBERS, Type.I32);
    Value ballot =
        lanesWhere(
            builder, members, lane -> builder.op(Op.NE, builder.peek(lane, builder.i32(0)), 0));
    Value all = builder.op(Op.EQ, ballot, members);
    Value any = builder.op(Op.NE, ballot, 0);
    site.write(
        switch (site.choice("ballot", "all", "any", "uni")) {
          case "all" -> all;
          case "any" -> any;
          case "uni" -> builder.op(Op.OR, all, builder.not(any));
          default -> ballot;
        });
  }

  private static void match(Site site) {
    Builder builder = site.builder();
    List<Value> words = ParameterWords.split(builder, site.read(1));
    share(site, words);
    Value members = builder.emit(Op.MEMBERS, Type.I32);
    Value peers =
        lanesWhere(
            builder,
            members,
            lane -> {
              Value same = builder.bool(true);
              for (int i = 0; i < words.size(); i++) {
                same =
                    builder.op(
                        Op.AND,
                        same,
                        builder.op(Op.EQ, builder.peek(lane, builder.i32(i)), words.get(i)));
              }
              return same;
            });
    Value all = builder.op(Op.EQ, peers, members);
    writeWithPredicate(
        site, site.has("any") ? peers : builder.select(all, members, builder.i32(0)), all);
  }

  private static Value lanesWhere(Builder builder, Value members, UnaryOperator<Value> test) {
    Variable lanes = builder.variable(builder.i32(0));
    builder.times(
        builder.i32(32),
        lane -> {
          Value bit = builder.op(Op.SHL, builder.resize(test.apply(lane), Type.I32, false), lane);
          builder.set(lanes, builder.op(Op.OR, builder.get(lanes), bit));
        });
    return builder.op(Op.AND, builder.get(lanes), members);
  }

  private static void reduce(Site site) {
    Builder builder = site.builder();
    boolean signed = site.type().isSigned();
    Op op =
        switch (site.choice("add", "min", "max", "and", "or", "xor")) {
          case "min" -> signed ? Op.MIN_S : Op.MIN_U;
          case "max" -> signed ? Op.MAX_S : Op.MAX_U;
          case "and" -> Op.AND;
          case "or" -> Op.OR;
          case "xor" -> Op.XOR;
          default -> Op.ADD;
        };
    Value neutral =
        builder.i32(
            switch (op) {
              case MIN_S -> Integer.MAX_VALUE;
              case MAX_S -> Integer.MIN_VALUE;
              case MIN_U, AND -> -1;
              default -> 0;
            });
    share(site, List.of(site.read(1)));
    Value members = builder.emit(Op.MEMBERS, Type.I32);
    Variable total = builder.variable(neutral);
    builder.times(
        builder.i32(32),
        lane -> {
          Value member =
              builder.op(Op.NE, builder.op(Op.AND, builder.op(Op.SHR_U, members, lane), 1), 0);
          builder.set(
              total,
              builder.op(
                  op,
                  builder.get(total),
                  builder.select(member, builder.peek(lane, builder.i32(0)), neutral)));
        });
    site.write(builder.get(total));
  }
}
