package dev.caraway.translator.pass;

import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Replaces a call of the library by a cheaper one, where its operands rule out the hard cases. */
final class CallIdentities {
  private static final int MAX_DEPTH = 4;

  /** Makes a call of the same type, simplified in turn. */
  interface Maker {
    Value call(String function, List<Value> operands);
  }

  private CallIdentities() {}

  static @Nullable Value simplify(Value call, Maker maker) {
    String name = call.detail(Detail.Callee.class).name();
    List<Value> operands = call.operands();
    Value first = call.operand(0);
    return switch (name) {
      case "f32_flush" -> {
        if (calls(first, "f32_ex2_approx")) {
          yield maker.call(name, List.of(maker.call("f32_ex2_coarse", first.operands())));
        }
        yield calls(first, "f32_flush") || isNormal(first) || isRaised(first) ? first : null;
      }
      // Two to any subnormal power is 1.
      case "f32_ex2_approx" ->
          calls(first, "f32_flush") ? maker.call(name, first.operands()) : null;
      case "f32_min", "f32_max" ->
          operands.stream().anyMatch(CallIdentities::isNormal)
                  || operands.stream().allMatch(operand -> hasNoSign(operand, MAX_DEPTH))
              ? maker.call(name + "_loose", operands)
              : null;
      // This is how nvcc's expf rounds its exponent.
      case "f32_fma_rounded" ->
          calls(first, "f32_saturate") && swamps(call.operand(2), call.operand(1))
              ? maker.call("f32_fma_onto_larger", operands)
              : null;
      // Arithmetic treats all NaNs alike, so only the end of a chain needs NVIDIA's own.
      case "f16_add", "f16_mul", "f16_fma", "f16x2_add", "f16x2_mul", "f16x2_fma" -> {
        String settle = name.substring(0, name.indexOf('_')) + "_settle";
        List<Value> raw =
            operands.stream().map(one -> calls(one, settle) ? one.operand(0) : one).toList();
        yield maker.call(settle, List.of(maker.call(name + "_raw", raw)));
      }
      default -> null;
    };
  }

  private static boolean calls(Value value, String function) {
    return value.op() == Op.CALL && value.detail(Detail.Callee.class).name().equals(function);
  }

  private static float magnitudeOf(Value constant) {
    return Math.abs(Float.intBitsToFloat((int) constant.immediate()));
  }

  private static boolean isNormal(Value value) {
    return value.isConstant() && magnitudeOf(value) >= Float.MIN_NORMAL;
  }

  /** Whether it is a positive, normal constant plus something that is not negative. */
  private static boolean isRaised(Value sum) {
    if (sum.op() != Op.FADD && sum.op() != Op.FMA) {
      return false;
    }
    return isNormal(sum.operand(sum.operandCount() - 1))
        && sum.operands().stream().allMatch(operand -> hasNoSign(operand, MAX_DEPTH));
  }

  private static boolean hasNoSign(Value value, int depth) {
    return value.op() == Op.FABS
        || (value.isConstant() && (int) value.immediate() >= 0)
        || (depth > 0
            && (calls(value, "f32_min_loose") || calls(value, "f32_max_loose"))
            && value.operands().stream().allMatch(operand -> hasNoSign(operand, depth - 1)));
  }

  private static boolean swamps(Value addend, Value factor) {
    return addend.isConstant()
        && factor.isConstant()
        && magnitudeOf(factor) >= 1
        && magnitudeOf(addend) >= 2 * magnitudeOf(factor)
        && magnitudeOf(addend) < Float.MAX_VALUE / 2;
  }
}
