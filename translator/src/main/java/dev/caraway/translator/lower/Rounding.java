package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Value;

/** The rounding modes, in the order of the library's {@code ROUND_} constants. */
enum Rounding {
  NEAREST,
  ZERO,
  DOWN,
  UP,
  /** Sets the last bit of an inexact result, so that a later, coarser rounding is still right. */
  ODD;

  /** The mode that an instruction names, either for a fraction or to an integer. */
  static Rounding of(Site site) {
    return switch (site.choice("rn", "rz", "rzi", "rm", "rmi", "rp", "rpi")) {
      case "rz", "rzi" -> ZERO;
      case "rm", "rmi" -> DOWN;
      case "rp", "rpi" -> UP;
      default -> NEAREST;
    };
  }

  @SuppressWarnings("EnumOrdinal")
  Value code(Builder builder) {
    return builder.i32(ordinal());
  }
}
