package dev.caraway.translator.lower;

import dev.caraway.translator.Target;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;

/** A device's own dot product of the four bytes of two words. */
public record ByteProducts(boolean firstIsSigned, boolean secondIsSigned) {
  public static boolean areNative(Target target) {
    return target.has(Target.Extension.DOT_PRODUCT) || target.has(Target.Extension.ARM_DOT_PRODUCT);
  }

  public Value add(Builder builder, Value first, Value second, Value sum) {
    if (firstIsSigned == secondIsSigned) {
      return builder.call(
          firstIsSigned ? "bytes_dot_ss" : "bytes_dot_uu", Type.I32, first, second, sum);
    }
    return firstIsSigned
        ? builder.call("bytes_dot_us", Type.I32, second, first, sum)
        : builder.call("bytes_dot_us", Type.I32, first, second, sum);
  }
}
