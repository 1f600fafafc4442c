package dev.caraway.translator.abi;

import dev.caraway.translator.Position;

/** A way in which a kernel can fail, such as "a 4-byte store to global memory", and where. */
public record Fault(Kind kind, String description, Position position) {
  /** What the user is told. */
  public enum Kind {
    ILLEGAL_ADDRESS,
    ASSERTION_FAILED,
    TRAP,
    DEADLOCK,
    DEVICE_FAILURE
  }
}
