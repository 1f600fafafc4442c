package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.List;
import java.util.Map;

/** CUDA's intrinsics on floats and doubles, most of which are one PTX instruction. */
final class FloatIntrinsics {
  /** PTX's name for each rounding suffix. */
  private static final Map<String, String> ROUNDINGS =
      Map.of("_rn", "rn", "_rz", "rz", "_rd", "rm", "_ru", "rp");

  private static final Map<String, String> INTEGERS =
      Map.of("int", "s32", "uint", "u32", "ll", "s64", "ull", "u64");

  private static final double LN_2 = Math.log(2);
  private static final double LN_10 = Math.log(10);

  private FloatIntrinsics() {}

  static void addTo(MathTable table) {
    ROUNDINGS.forEach(
        (suffix, mode) -> {
          addRounded(table, "float", "f32", suffix, mode);
          addRounded(table, "double", "f64", suffix, mode);
          table.addInstruction("fmaf" + suffix, "f:fff", "fma." + mode + ".f32");
          table.addInstruction("fmaf_ieee" + suffix, "f:fff", "fma." + mode + ".f32");
          table.addInstruction("fma" + suffix, "d:ddd", "fma." + mode + ".f64");
          table.addInstruction("double2float" + suffix, "f:d", "cvt." + mode + ".f32.f64");
        });
    table.add("frsqrt_rn", "f:f", call -> call.floats(FloatFormat.F32).call("rsqrt", call.all()));
    table.addInstruction("saturatef", "f:f", "cvt.sat.f32.f32");
    table.addInstruction("rcp64h", "d:d", "rcp.approx.ftz.f64");
    table.addInstruction("float2half_rn", "h:f", "cvt.rn.f16.f32");
    table.addInstruction("half2float", "f:h", "cvt.f32.f16");
    addClassification(table, FloatFormat.F32, "f", "finitef");
    addClassification(table, FloatFormat.F64, "d", "isfinited");
    addReinterpretation(table);
    addFast(table);
  }

  private static void addRounded(
      MathTable table, String real, String type, String suffix, String mode) {
    String letter = real.substring(0, 1);
    String unary = letter + ":" + letter;
    for (String name : List.of("add", "sub", "mul", "div")) {
      table.addInstruction(
          letter + name + suffix, unary + letter, String.join(".", name, mode, type));
    }
    for (String name : List.of("rcp", "sqrt")) {
      table.addInstruction(letter + name + suffix, unary, String.join(".", name, mode, type));
    }
    INTEGERS.forEach(
        (name, integer) -> {
          String width = integer.endsWith("32") ? "i" : "l";
          table.addInstruction(
              real + "2" + name + suffix,
              width + ":" + letter,
              String.join(".", "cvt", mode + "i", integer, type));
          table.addInstruction(
              name + "2" + real + suffix,
              letter + ":" + width,
              String.join(".", "cvt", mode, type, integer));
        });
  }

  private static void addClassification(
      MathTable table, FloatFormat format, String letter, String finite) {
    String signature = "i:" + letter;
    table.add(finite, signature, call -> compareWithInfinity(call, format, "lo"));
    table.add("isinf" + letter, signature, call -> compareWithInfinity(call, format, "eq"));
    table.add("isnan" + letter, signature, call -> compareWithInfinity(call, format, "hi"));
    table.add(
        "signbit" + letter,
        signature,
        call -> {
          Builder builder = call.builder();
          return Integers.flag(
              builder, builder.op(Op.LT_S, builder.bits(call.get(0)), 0), Type.I32);
        });
  }

  private static Value compareWithInfinity(MathCall call, FloatFormat format, String relation) {
    Builder builder = call.builder();
    Value magnitude = call.floats(format).magnitude(call.get(0));
    Value infinity = builder.constant(magnitude.type(), format.infinityBits());
    return Integers.flag(
        builder, Integers.compare(builder, relation, magnitude, infinity, false), Type.I32);
  }

  /** Floats are passed as their bits, so these need only be declared on integers. */
  private static void addReinterpretation(MathTable table) {
    for (String name : List.of("float_as_int", "float_as_uint", "int_as_float", "uint_as_float")) {
      table.add(name, "i:i", call -> call.get(0));
    }
    table.add("double_as_longlong", "l:l", call -> call.get(0));
    table.add("longlong_as_double", "l:l", call -> call.get(0));
    table.add("double2hiint", "i:l", call -> call.builder().high(call.get(0)));
    table.add("double2loint", "i:l", call -> call.builder().low(call.get(0)));
    table.add("hiloint2double", "l:ii", call -> call.builder().join(call.get(1), call.get(0)));
  }

  private static void addFast(MathTable table) {
    table.addInstruction("fast_sinf", "f:f", "sin.approx.f32");
    table.addInstruction("fast_cosf", "f:f", "cos.approx.f32");
    table.addInstruction("fast_log2f", "f:f", "lg2.approx.f32");
    table.addInstruction("fast_fdividef", "f:ff", "div.approx.f32");
    table.add("fast_expf", "f:f", call -> exp2(call, times(call, call.get(0), 1 / LN_2)));
    table.add("fast_exp10f", "f:f", call -> exp2(call, times(call, call.get(0), LN_10 / LN_2)));
    table.add("fast_logf", "f:f", call -> times(call, approximate(call, "lg2"), LN_2));
    table.add("fast_log10f", "f:f", call -> times(call, approximate(call, "lg2"), LN_2 / LN_10));
    table.add(
        "fast_powf",
        "f:ff",
        call -> exp2(call, call.builder().op(Op.FMUL, call.get(1), approximate(call, "lg2"))));
    table.add(
        "fast_tanf",
        "f:f",
        call ->
            call.instruction("div.approx.f32", approximate(call, "sin"), approximate(call, "cos")));
    table.add(
        "fast_sincosf",
        "v:fpp",
        call -> {
          call.store(1, approximate(call, "sin"));
          call.store(2, approximate(call, "cos"));
          return call.get(0);
        });
    table.addInstruction("fast_tanhf", "f:f", "tanh.approx.f32");
  }

  private static Value approximate(MathCall call, String opcode) {
    return call.instruction(opcode + ".approx.f32", call.get(0));
  }

  private static Value exp2(MathCall call, Value exponent) {
    return call.instruction("ex2.approx.f32", exponent);
  }

  private static Value times(MathCall call, Value value, double factor) {
    return call.builder().op(Op.FMUL, value, call.builder().f32((float) factor));
  }
}
