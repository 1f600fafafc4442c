package dev.caraway.translator.emit;

import static dev.caraway.translator.abi.KernelProgram.LOOP_HINT;

import dev.caraway.translator.ir.Detail;
import java.util.List;

/** Spells what a CPU's driver is told about a loop. */
final class LoopHints {
  private static final String INDEPENDENT = LOOP_HINT + "vectorize(assume_safety)";

  private LoopHints() {}

  static List<String> of(Detail.Lanes lanes) {
    String width = LOOP_HINT + "vectorize_width(" + lanes.count() + ")";
    if (!lanes.independent()) {
      return List.of(width);
    }
    return switch (lanes.count()) {
      case 0 -> List.of(INDEPENDENT);
      case 1 -> List.of(LOOP_HINT + "vectorize(disable)");
      // Unless it is told a width, LLVM uses only half of AVX-512's registers. Elsewhere it fills
      // them.
      default -> List.of(INDEPENDENT, "#ifdef __AVX512F__", width, "#endif");
    };
  }
}
