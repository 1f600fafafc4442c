package dev.caraway.translator.lower;

import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rounding;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.library.RuntimeLibrary;
import java.util.List;
import java.util.Map;

/** C's math functions and CUDA's additions, for floats and doubles. */
final class RealFunctions {
  /** OpenCL has these. The library has them for doubles, and on some targets for floats. */
  private static final String OPENCL_UNARY =
      "acos acosh asin asinh atan atanh cbrt cos cosh cospi erf exp10 expm1 lgamma log10"
          + " log1p log2 logb round sin sinh sinpi tan";

  private static final String OPENCL_BINARY = "atan2 fmod hypot nextafter pow remainder";
  private static final String LIBRARY_UNARY =
      "erfc erfcinv erfcx erfinv exp log normcdf normcdfinv rcbrt tanh tgamma";

  private RealFunctions() {}

  static void addTo(MathTable table) {
    for (String name : OPENCL_UNARY.split(" ", -1)) {
      table.addReal(name, "r:r", (call, floats) -> standard(call, floats, name, call.all()));
    }
    for (String name : OPENCL_BINARY.split(" ", -1)) {
      table.addReal(name, "r:rr", (call, floats) -> standard(call, floats, name, call.all()));
    }
    for (String name : LIBRARY_UNARY.split(" ", -1)) {
      table.addReal(name, "r:r", (call, floats) -> floats.call(name, call.all()));
    }
    table.addReal("powi", "r:ri", (call, floats) -> floats.call("powi", call.all()));
    table.add("exp2", "d:d", call -> call.floats(FloatFormat.F64).call("exp2", call.all()));
    table.addInstruction("exp2f", "f:f", "ex2.approx.f32");
    addSineAndCosine(table, "sincos", "sin", "cos");
    addSineAndCosine(table, "sincospi", "sinpi", "cospi");
    addBessel(table);
    addInstructions(table);
    addParts(table);
  }

  /** The library's function if it has one for this target, and otherwise OpenCL's. */
  private static Value standard(MathCall call, Floats floats, String name, Value... operands) {
    return RuntimeLibrary.names(call.target(), KernelOptions.DEFAULT)
            .contains(floats.format().function(name))
        ? floats.call(name, operands)
        : floats.builder().call(name, floats.format().type(), operands);
  }

  private static void addSineAndCosine(MathTable table, String name, String sine, String cosine) {
    table.addReal(
        name,
        "v:rpp",
        (call, floats) -> {
          call.store(1, standard(call, floats, sine, call.get(0)));
          call.store(2, standard(call, floats, cosine, call.get(0)));
          return call.get(0);
        });
  }

  private static void addBessel(MathTable table) {
    Map.of("j", "jn", "y", "yn", "cyl_bessel_i", "bessel_i")
        .forEach(
            (stem, function) -> {
              for (int order : List.of(0, 1)) {
                table.addReal(
                    stem + order,
                    "r:r",
                    (call, floats) ->
                        floats.call(function, call.builder().i32(order), call.get(0)));
              }
            });
    table.addReal("jn", "r:ir", (call, floats) -> floats.call("jn", call.all()));
    table.addReal("yn", "r:ir", (call, floats) -> floats.call("yn", call.all()));
  }

  private static void addInstructions(MathTable table) {
    addInstruction(table, "fabs", "r:r", "abs.R");
    addInstruction(table, "fmin", "r:rr", "min.R");
    addInstruction(table, "fmax", "r:rr", "max.R");
    addInstruction(table, "fma", "r:rrr", "fma.rn.R");
    addInstruction(table, "sqrt", "r:r", "sqrt.rn.R");
    addInstruction(table, "rsqrt", "r:r", "rsqrt.approx.R");
    addInstruction(table, "ceil", "r:r", "cvt.rpi.R.R");
    addInstruction(table, "floor", "r:r", "cvt.rmi.R.R");
    addInstruction(table, "trunc", "r:r", "cvt.rzi.R.R");
    addInstruction(table, "rint", "r:r", "cvt.rni.R.R");
    addInstruction(table, "nearbyint", "r:r", "cvt.rni.R.R");
    addInstruction(table, "llrint", "l:r", "cvt.rni.s64.R");
  }

  private static void addInstruction(MathTable table, String name, String signature, String form) {
    table.addInstruction(name, signature.replace('r', 'd'), form.replace("R", "f64"));
    table.addInstruction(name + "f", signature.replace('r', 'f'), form.replace("R", "f32"));
  }

  /** The functions that take a number apart or put one together. */
  private static void addParts(MathTable table) {
    table.addReal("copysign", "r:rr", (call, floats) -> floats.copySign(call.get(0), call.get(1)));
    table.addReal("ldexp", "r:ri", (call, floats) -> floats.call("ldexp", call.all()));
    table.addReal("scalbn", "r:ri", (call, floats) -> floats.call("ldexp", call.all()));
    table.addReal("ilogb", "i:r", (call, floats) -> integer(floats, "ilogb", call.get(0)));
    table.addReal("fdim", "r:rr", RealFunctions::positiveDifference);
    table.addReal("modf", "r:rp", RealFunctions::fraction);
    table.addReal(
        "llround",
        "l:r",
        (call, floats) ->
            call.builder()
                .call(
                    floats.format().function("to_s64"),
                    Type.I64,
                    standard(call, floats, "round", call.get(0))));
    table.addReal(
        "frexp",
        "r:rp",
        (call, floats) -> {
          Value exponent = integer(floats, "exponent", call.get(0));
          call.store(1, exponent);
          return floats.call("ldexp", call.get(0), Integers.negate(call.builder(), exponent));
        });
    table.addReal(
        "remquo",
        "r:rrp",
        (call, floats) -> {
          call.store(2, integer(floats, "quotient", call.get(0), call.get(1)));
          return standard(call, floats, "remainder", call.get(0), call.get(1));
        });
    table.add("nan", "d:p", call -> call.builder().constant(Type.F64, 0xfff8L << 48));
    table.add("nanf", "f:p", call -> call.builder().constant(Type.F32, 0x7fffffff));
  }

  private static Value integer(Floats floats, String name, Value... operands) {
    return floats.builder().call(floats.format().function(name), Type.I32, operands);
  }

  private static Value positiveDifference(MathCall call, Floats floats) {
    Builder builder = call.builder();
    return builder.select(
        builder.op(Op.FLE, call.all()), floats.constant(0), builder.op(Op.FSUB, call.all()));
  }

  private static Value fraction(MathCall call, Floats floats) {
    Builder builder = call.builder();
    Value x = call.get(0);
    Value whole = floats.toIntegral(x, Rounding.ZERO);
    call.store(1, whole);
    return floats.copySign(
        builder.select(
            builder.op(Op.FEQ, x, whole), floats.constant(0), builder.op(Op.FSUB, x, whole)),
        x);
  }
}
