package dev.caraway.translator.lower;

import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Value;
import java.util.List;
import java.util.Optional;

/** The functions of NVIDIA's math library, which PTX calls without defining. */
final class MathFunctions {
  private MathFunctions() {}

  /** The integer bits of the function's result, or empty if it is not one of these. */
  static Optional<List<Value>> lower(
      Builder builder, Target target, String name, List<Value> arguments) {
    return Optional.empty();
  }
}
