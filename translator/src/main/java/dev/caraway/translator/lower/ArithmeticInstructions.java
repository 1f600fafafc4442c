package dev.caraway.translator.lower;

/** Every instruction that computes registers from registers. */
final class ArithmeticInstructions {
  private ArithmeticInstructions() {}

  static void addTo(InstructionTable table) {}
}
