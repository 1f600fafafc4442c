package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.List;

/** CUDA's intrinsics on integers, and on the halves and bytes of a word. */
final class IntegerIntrinsics {
  private IntegerIntrinsics() {}

  static void addTo(MathTable table) {
    table.addInstruction("abs", "i:i", "abs.s32");
    table.addInstruction("llabs", "l:l", "abs.s64");
    for (String name : List.of("min", "max")) {
      table.addInstruction(name, "i:ii", name + ".s32");
      table.addInstruction("u" + name, "i:ii", name + ".u32");
      table.addInstruction("ll" + name, "l:ll", name + ".s64");
      table.addInstruction("ull" + name, "l:ll", name + ".u64");
    }
    addBySign(table, "", "s");
    addBySign(table, "u", "u");
    for (String name : List.of("clz", "popc")) {
      table.addInstruction(name, "i:i", name + ".b32");
      table.addInstruction(name + "ll", "i:l", name + ".b64");
    }
    table.addInstruction("brev", "i:i", "brev.b32");
    table.addInstruction("brevll", "l:l", "brev.b64");
    table.add("ffs", "i:i", IntegerIntrinsics::firstSet);
    table.add("ffsll", "i:l", IntegerIntrinsics::firstSet);
    table.add(
        "byte_perm",
        "i:iii",
        call ->
            call.instruction(
                "prmt.b32",
                call.get(0),
                call.get(1),
                call.builder().op(Op.AND, call.get(2), 0x7777)));
    addLanewise(table, 2);
    addLanewise(table, 4);
  }

  private static void addBySign(MathTable table, String prefix, String sign) {
    table.addInstruction(prefix + "mul24", "i:ii", "mul24.lo." + sign + "32");
    table.addInstruction(prefix + "mulhi", "i:ii", "mul.hi." + sign + "32");
    table.addInstruction(prefix + "mul64hi", "l:ll", "mul.hi." + sign + "64");
    table.addInstruction(prefix + "sad", "i:iii", "sad." + sign + "32");
    Op halve = prefix.isEmpty() ? Op.SHR_S : Op.SHR_U;
    table.add(prefix + "hadd", "i:ii", call -> average(call, halve, -1, false));
    table.add(prefix + "rhadd", "i:ii", call -> average(call, halve, -1, true));
  }

  /** The mask keeps the bits that may move down a place without leaving their lane. */
  private static Value average(MathCall call, Op halve, long mask, boolean roundUp) {
    Builder builder = call.builder();
    Value half = builder.op(halve, builder.op(Op.AND, builder.op(Op.XOR, call.all()), mask), 1);
    return roundUp
        ? builder.op(Op.SUB, builder.op(Op.OR, call.all()), half)
        : builder.op(Op.ADD, builder.op(Op.AND, call.all()), half);
  }

  private static Value firstSet(MathCall call) {
    Builder builder = call.builder();
    Value x = call.get(0);
    Value lowest = builder.op(Op.AND, x, Integers.negate(builder, x));
    return builder.op(
        Op.SUB, builder.i32(x.type().bits()), builder.low(builder.op(Op.LEADING_ZEROS, lowest)));
  }

  private static void addLanewise(MathTable table, int lanes) {
    for (String sign : List.of("s", "u")) {
      String pair = ("." + sign + "32").repeat(2);
      String types = lanes + pair + "." + sign + "32";
      for (String name : List.of("vabsdiff", "vmin", "vmax")) {
        addBinary(table, name + sign + lanes, name + types);
      }
      addBinary(table, "vavg" + sign + lanes, "vavrg" + types);
      addBinary(table, "vsad" + sign + lanes, "vabsdiff" + types + ".add");
      addBinary(table, "vadd" + sign + "s" + lanes, "vadd" + types + ".sat");
      addBinary(table, "vsub" + sign + "s" + lanes, "vsub" + types + ".sat");
      for (String relation : List.of("lt", "le", "gt", "ge")) {
        addComparison(table, relation + sign, lanes, pair + "." + relation);
      }
    }
    addComparison(table, "eq", lanes, ".u32.u32.eq");
    addComparison(table, "ne", lanes, ".u32.u32.ne");
    String signed = lanes + ".s32.s32.s32";
    addBinary(table, "vadd" + lanes, "vadd" + signed);
    addBinary(table, "vsub" + lanes, "vsub" + signed);
    addUnary(table, "vabs" + lanes, "vabsdiff" + signed);
    addUnary(table, "vabsss" + lanes, "vabsdiff" + signed + ".sat");
    addUnary(table, "vneg" + lanes, "vsub" + signed);
    addUnary(table, "vnegss" + lanes, "vsub" + signed + ".sat");
    long mask = lanes == 2 ? 0xfffefffeL : 0xfefefefeL;
    table.add("vhaddu" + lanes, "i:ii", call -> average(call, Op.SHR_U, mask, false));
  }

  private static void addBinary(MathTable table, String name, String mnemonic) {
    table.add(name, "i:ii", call -> lanewise(call, mnemonic, call.get(0), call.get(1)));
  }

  private static void addUnary(MathTable table, String name, String mnemonic) {
    table.add(name, "i:i", call -> lanewise(call, mnemonic, call.builder().i32(0), call.get(0)));
  }

  /** A lane of {@code vset} is 1 where one of {@code vcmp} is all ones. */
  private static void addComparison(MathTable table, String name, int lanes, String modifiers) {
    String mnemonic = "vset" + lanes + modifiers;
    addBinary(table, "vset" + name + lanes, mnemonic);
    long ones = Integers.largest(32 / lanes, false);
    table.add(
        "vcmp" + name + lanes,
        "i:ii",
        call ->
            call.builder().op(Op.MUL, lanewise(call, mnemonic, call.get(0), call.get(1)), ones));
  }

  private static Value lanewise(MathCall call, String mnemonic, Value a, Value b) {
    return call.instruction(mnemonic, a, b, call.builder().i32(0));
  }
}
