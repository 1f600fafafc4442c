package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.PtxType;
import java.util.Map;

/** Counting, finding, extracting and rearranging bits and bytes. */
final class BitFieldInstructions {
  /** The selectors of the general {@code prmt} that each mode stands for, by its control value. */
  private static final Map<String, Long> PERMUTE_MODES =
      Map.of(
          "f4e", 0x6543_5432_4321_3210L,
          "b4e", 0x0123_7012_6701_5670L,
          "rc8", 0x3333_2222_1111_0000L,
          "ecl", 0x3333_3222_3211_3210L,
          "ecr", 0x3210_2210_1110_0000L,
          "rc16", 0x3232_1010_3232_1010L);

  private BitFieldInstructions() {}

  static void addTo(InstructionTable table) {
    table.add("popc b32|b64", 2, site -> count(site, Op.POPCOUNT));
    table.add("clz b32|b64", 2, site -> count(site, Op.LEADING_ZEROS));
    table.add("bfind shiftamt? s32|s64|u32|u64", 2, BitFieldInstructions::find).nativeFrom(20);
    table.add("fns b32", 4, BitFieldInstructions::findNth).nativeFrom(30);
    table.add("brev b32|b64", 2, BitFieldInstructions::reverse).nativeFrom(20);
    table.add("bfe s32|s64|u32|u64", 4, BitFieldInstructions::extract);
    table.add("bfi b32|b64", 5, BitFieldInstructions::insert);
    table.add("bmsk clamp|wrap b32", 3, BitFieldInstructions::makeMask).nativeFrom(70);
    table.add("szext clamp|wrap s32|u32", 3, BitFieldInstructions::extend).nativeFrom(70);
    table
        .add("prmt b32 f4e|b4e|rc8|ecl|ecr|rc16?", 4, BitFieldInstructions::permute)
        .nativeFrom(20);
  }

  private static void count(Site site, Op op) {
    site.write(0, PtxType.U32, site.builder().low(site.builder().op(op, site.read(1))));
  }

  private static void find(Site site) {
    Builder builder = site.builder();
    Value value = site.read(1);
    int top = value.type().bits() - 1;
    if (site.type().isSigned()) {
      value = builder.op(Op.XOR, value, builder.op(Op.SHR_S, value, top));
    }
    Value zeros = builder.low(builder.op(Op.LEADING_ZEROS, value));
    site.write(
        0,
        PtxType.U32,
        site.has("shiftamt")
            ? builder.select(builder.op(Op.EQ, value, 0), builder.i32(-1), zeros)
            : builder.op(Op.SUB, builder.i32(top), zeros));
  }

  private static void findNth(Site site) {
    site.write(
        site.builder().call("u32_find_nth", Type.I32, site.read(1), site.read(2), site.read(3)));
  }

  private static void reverse(Site site) {
    Value value = site.read(1);
    site.write(site.builder().call("u" + value.type().bits() + "_reverse", value.type(), value));
  }

  private static void extract(Site site) {
    Op right = site.type().isSigned() ? Op.SHR_S : Op.SHR_U;
    Value shifted = Integers.shift(site.builder(), right, site.read(1), fieldOperand(site, 2));
    site.write(lowBits(site, shifted, fieldOperand(site, 3)));
  }

  private static void insert(Site site) {
    Builder builder = site.builder();
    Value base = site.read(2);
    Value position = fieldOperand(site, 3);
    Value mask =
        Integers.shift(
            builder, Op.SHL, ones(builder, base.type(), fieldOperand(site, 4)), position);
    site.write(
        builder.op(
            Op.OR,
            builder.op(Op.AND, base, builder.not(mask)),
            builder.op(Op.AND, builder.op(Op.SHL, site.read(1), position), mask)));
  }

  private static void makeMask(Site site) {
    Builder builder = site.builder();
    site.write(
        Integers.shift(
            builder, Op.SHL, ones(builder, Type.I32, wrapped(site, 2)), wrapped(site, 1)));
  }

  private static void extend(Site site) {
    site.write(lowBits(site, site.read(1), wrapped(site, 2)));
  }

  /** A position or length, of which only the low byte counts unless the field is of 64 bits. */
  private static Value fieldOperand(Site site, int index) {
    Value value = site.read(index, PtxType.U32);
    return site.type().bits() == 64 ? value : site.builder().op(Op.AND, value, 0xff);
  }

  private static Value wrapped(Site site, int index) {
    return site.has("wrap") ? site.builder().op(Op.AND, site.read(index), 31) : site.read(index);
  }

  private static Value ones(Builder builder, Type type, Value length) {
    return builder.not(Integers.shift(builder, Op.SHL, builder.constant(type, -1), length));
  }

  /** Extends the low bits of a value by the sign of the instruction's type. */
  private static Value lowBits(Site site, Value value, Value length) {
    Builder builder = site.builder();
    if (!site.type().isSigned()) {
      return builder.op(Op.AND, value, ones(builder, value.type(), length));
    }
    Value width = builder.i32(value.type().bits());
    Value unused = builder.op(Op.SUB, width, builder.op(Op.MIN_U, length, width));
    return builder.op(Op.SHR_S, Integers.shift(builder, Op.SHL, value, unused), unused);
  }

  private static void permute(Site site) {
    Builder builder = site.builder();
    Value selector = site.read(3);
    for (String modifier : site.instruction().modifiers()) {
      Long selectors = PERMUTE_MODES.get(modifier);
      if (selectors != null) {
        Value position = builder.op(Op.SHL, builder.op(Op.AND, selector, 3), 4);
        selector = builder.low(builder.op(Op.SHR_U, builder.i64(selectors), position));
      }
    }
    site.write(builder.call("u32_permute", Type.I32, site.read(1), site.read(2), selector));
  }
}
