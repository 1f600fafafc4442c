package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;

/** Bitwise logic and shifts. */
final class LogicInstructions {
  private static final String BITS = "b16|b32|b64";

  private LogicInstructions() {}

  static void addTo(InstructionTable table) {
    table.add("and pred|" + BITS, 3, site -> binary(site, Op.AND));
    table.add("or pred|" + BITS, 3, site -> binary(site, Op.OR));
    table.add("xor pred|" + BITS, 3, site -> binary(site, Op.XOR));
    table.add("not pred|" + BITS, 2, site -> site.write(site.builder().not(site.read(1))));
    table.add("cnot " + BITS, 2, LogicInstructions::logicalNot);
    table.add("lop3 b32", 5, site -> site.write(lookUp(site))).nativeFrom(50);
    table.add("lop3 and|or b32", 6, LogicInstructions::lookUpAndTest);
    table.add("shl " + BITS, 3, site -> shift(site, Op.SHL));
    table.add(
        "shr " + BITS + "|s16|s32|s64|u16|u32|u64",
        3,
        site -> shift(site, site.type().isSigned() ? Op.SHR_S : Op.SHR_U));
    table.add("shf l|r clamp|wrap b32", 4, LogicInstructions::funnelShift).nativeFrom(32);
  }

  private static void binary(Site site, Op op) {
    site.write(site.builder().op(op, site.read(1), site.read(2)));
  }

  private static void logicalNot(Site site) {
    Builder builder = site.builder();
    Value value = site.read(1);
    site.write(Integers.flag(builder, builder.op(Op.EQ, value, 0), value.type()));
  }

  private static void shift(Site site, Op op) {
    site.write(Integers.shift(site.builder(), op, site.read(1), site.read(2, PtxType.U32)));
  }

  private static void funnelShift(Site site) {
    Builder builder = site.builder();
    Value count =
        site.has("clamp")
            ? builder.op(Op.MIN_U, site.read(3), 32)
            : builder.op(Op.AND, site.read(3), 31);
    String function = site.has("l") ? "u32_funnel_left" : "u32_funnel_right";
    site.write(builder.call(function, Type.I32, site.read(1), site.read(2), count));
  }

  private static Value lookUp(Site site) {
    List<Value> inputs = List.of(site.read(1), site.read(2), site.read(3));
    return expand(site.builder(), (int) site.literal(4) & 0xff, inputs);
  }

  /** A truth table f as {@code f0 ^ (x & (f0 ^ f1))}, where f0 and f1 fix its first input x. */
  private static Value expand(Builder builder, int truthTable, List<Value> inputs) {
    if (inputs.isEmpty()) {
      return builder.i32(-truthTable);
    }
    List<Value> rest = inputs.subList(1, inputs.size());
    int rows = 1 << rest.size();
    int whenClear = truthTable & ((1 << rows) - 1);
    int change = whenClear ^ (truthTable >> rows);
    Value base = expand(builder, whenClear, rest);
    return change == 0
        ? base
        : builder.op(
            Op.XOR, base, builder.op(Op.AND, inputs.get(0), expand(builder, change, rest)));
  }

  private static void lookUpAndTest(Site site) {
    if (!(site.operand(0) instanceof Operand.Pair results)) {
      throw site.malformed("needs a register and a predicate for its results");
    }
    Builder builder = site.builder();
    Value value = lookUp(site);
    Value test =
        builder.op(
            site.has("and") ? Op.AND : Op.OR,
            builder.op(Op.NE, value, 0),
            site.read(5, PtxType.PRED));
    site.write(results.first(), PtxType.B32, value);
    site.write(results.second(), PtxType.PRED, test);
  }
}
