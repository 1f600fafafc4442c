package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.PtxType;

/** Integer arithmetic. */
final class IntegerInstructions {
  private static final String TYPES = "s16|s32|s64|u16|u32|u64";

  private IntegerInstructions() {}

  static void addTo(InstructionTable table) {
    table.add("add " + TYPES, 3, site -> binary(site, Op.ADD, Op.ADD));
    table.add("sub " + TYPES, 3, site -> binary(site, Op.SUB, Op.SUB));
    table.add("min " + TYPES, 3, site -> binary(site, Op.MIN_S, Op.MIN_U));
    table.add("max " + TYPES, 3, site -> binary(site, Op.MAX_S, Op.MAX_U));
    table
        .add("add sat s32", 3, site -> saturated(site, Op.ADD, site.read(1), site.read(2)))
        .nativeFrom(20);
    table
        .add("sub sat s32", 3, site -> saturated(site, Op.SUB, site.read(1), site.read(2)))
        .nativeFrom(20);
    table.add(
        "abs s16|s32|s64", 2, site -> site.write(Integers.absolute(site.builder(), site.read(1))));
    table.add(
        "neg s16|s32|s64", 2, site -> site.write(Integers.negate(site.builder(), site.read(1))));

    table.add("mul lo|hi " + TYPES, 3, site -> site.write(product(site)));
    table.add("mad lo|hi " + TYPES, 4, site -> accumulate(site, product(site)));
    table.add("mad hi sat s32", 4, site -> accumulate(site, product(site))).nativeFrom(20);
    table.add("mul wide s16|s32|u16|u32", 3, IntegerInstructions::wide);
    table.add("mad wide s16|s32|u16|u32", 4, IntegerInstructions::wide);
    table.add("mul24 lo|hi s32|u32", 3, site -> site.write(product24(site)));
    table.add("mad24 lo|hi s32|u32", 4, site -> accumulate(site, product24(site)));
    table.add("mad24 hi sat s32", 4, site -> accumulate(site, product24(site))).nativeFrom(20);

    table.add("div " + TYPES, 3, site -> divide(site, Op.DIV_S, Op.DIV_U));
    table.add("rem " + TYPES, 3, site -> divide(site, Op.REM_S, Op.REM_U));

    table.add("sad " + TYPES, 4, IntegerInstructions::absoluteDifference).nativeFrom(20);
    table.add("dp4a s32|u32 s32|u32", 4, site -> dotProduct(site, 4)).nativeFrom(61);
    table.add("dp2a lo|hi s32|u32 s32|u32", 4, site -> dotProduct(site, 2)).nativeFrom(61);
  }

  private static void binary(Site site, Op signed, Op unsigned) {
    site.write(
        site.builder().op(site.type().isSigned() ? signed : unsigned, site.read(1), site.read(2)));
  }

  private static void saturated(Site site, Op op, Value a, Value b) {
    Builder builder = site.builder();
    Value exact =
        builder.op(op, builder.resize(a, Type.I64, true), builder.resize(b, Type.I64, true));
    site.write(builder.low(Integers.clamp(builder, exact, 32, true)));
  }

  /** The half of the product of operands 1 and 2 that {@code lo} or {@code hi} names. */
  static Value product(Site site) {
    Op high = site.type().isSigned() ? Op.MUL_HI_S : Op.MUL_HI_U;
    return site.builder().op(site.has("hi") ? high : Op.MUL, site.read(1), site.read(2));
  }

  private static void accumulate(Site site, Value term) {
    if (site.has("sat")) {
      saturated(site, Op.ADD, term, site.read(3));
    } else {
      site.write(site.builder().op(Op.ADD, term, site.read(3)));
    }
  }

  private static void wide(Site site) {
    Builder builder = site.builder();
    boolean signed = site.type().isSigned();
    PtxType result =
        site.type().bits() == 16
            ? (signed ? PtxType.S32 : PtxType.U32)
            : (signed ? PtxType.S64 : PtxType.U64);
    Type type = Site.typeOf(result);
    Value value =
        builder.op(
            Op.MUL,
            builder.resize(site.read(1), type, signed),
            builder.resize(site.read(2), type, signed));
    if (site.operandCount() == 4) {
      value = builder.op(Op.ADD, value, site.read(3, result));
    }
    site.write(0, result, value);
  }

  /** The low or high 32 bits of a 48-bit product. */
  private static Value product24(Site site) {
    Builder builder = site.builder();
    boolean signed = site.type().isSigned();
    Value a = Integers.field(builder, site.read(1), 0, 24, signed);
    Value b = Integers.field(builder, site.read(2), 0, 24, signed);
    return site.has("lo")
        ? builder.op(Op.MUL, a, b)
        : builder.op(
            signed ? Op.MUL_HI_S : Op.MUL_HI_U, builder.op(Op.SHL, a, 8), builder.op(Op.SHL, b, 8));
  }

  /** NVIDIA's code gives all ones for a zero divisor, and MIN / -1 is the same as MIN / 1. */
  private static void divide(Site site, Op signedOp, Op unsignedOp) {
    Builder builder = site.builder();
    Value dividend = site.read(1);
    Value divisor = site.read(2);
    Type type = dividend.type();
    Value byZero = builder.op(Op.EQ, divisor, 0);
    Value traps = byZero;
    if (site.type().isSigned()) {
      Value overflows =
          builder.op(
              Op.AND,
              builder.op(Op.EQ, dividend, 1L << (type.bits() - 1)),
              builder.op(Op.EQ, divisor, -1));
      traps = builder.op(Op.OR, byZero, overflows);
    }
    Value result =
        builder.op(
            site.type().isSigned() ? signedOp : unsignedOp,
            dividend,
            builder.select(traps, builder.constant(type, 1), divisor));
    site.write(builder.select(byZero, builder.constant(type, -1), result));
  }

  private static void absoluteDifference(Site site) {
    Builder builder = site.builder();
    boolean signed = site.type().isSigned();
    Value a = site.read(1);
    Value b = site.read(2);
    accumulate(
        site,
        builder.op(
            Op.SUB,
            builder.op(signed ? Op.MAX_S : Op.MAX_U, a, b),
            builder.op(signed ? Op.MIN_S : Op.MIN_U, a, b)));
  }

  private static void dotProduct(Site site, int lanes) {
    Builder builder = site.builder();
    Value a = site.read(1);
    Value b = site.read(2);
    Value sum = site.read(3);
    if (lanes == 4 && ByteProducts.areNative(site.target())) {
      ByteProducts products = new ByteProducts(site.type(0).isSigned(), site.type(1).isSigned());
      site.write(products.add(builder, a, b, sum));
      return;
    }
    int width = 32 / lanes;
    int firstByte = site.has("hi") ? 2 : 0;
    for (int lane = 0; lane < lanes; lane++) {
      Value left = Integers.field(builder, a, lane * width, width, site.type(0).isSigned());
      Value right = Integers.field(builder, b, (firstByte + lane) * 8, 8, site.type(1).isSigned());
      sum = builder.op(Op.ADD, sum, builder.op(Op.MUL, left, right));
    }
    site.write(sum);
  }
}
