package dev.caraway.translator.lower;

import dev.caraway.translator.ptx.Statement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says, in CUDA's terms, what an instruction that has no form belongs to. */
final class Refusals {
  private Refusals() {}

  static String describe(Statement.Instruction instruction) {
    String feature = feature(instruction);
    return "the instruction "
        + instruction.mnemonic()
        + " is not supported"
        + (feature == null ? "" : ": it needs " + feature);
  }

  private static @Nullable String feature(Statement.Instruction instruction) {
    List<String> modifiers = instruction.modifiers();
    return switch (instruction.opcode()) {
      case "suld", "sust", "sured", "suq" -> "surfaces";
      case "tex", "tld4", "txq" -> textureKind(modifiers);
      case "wgmma",
          "tcgen05",
          "stmatrix",
          "setmaxnreg",
          "tensormap",
          "multimem",
          "elect",
          "griddepcontrol" ->
          "Hopper or a later GPU";
      case "mapa", "getctarank", "clusterlaunchcontrol" -> "thread block clusters";
      default -> {
        if (modifiers.contains("bulk")) {
          yield "Hopper or a later GPU";
        }
        yield modifiers.stream().anyMatch(word -> word.endsWith("cluster"))
            ? "thread block clusters"
            : null;
      }
    };
  }

  private static @Nullable String textureKind(List<String> modifiers) {
    for (String modifier : modifiers) {
      String kind =
          switch (modifier) {
            case "a1d", "a2d", "array_size" -> "layered";
            case "cube", "acube" -> "cubemap";
            case "level", "grad", "num_mipmap_levels" -> "mipmapped";
            case "2dms", "a2dms", "num_samples" -> "multisample";
            default -> null;
          };
      if (kind != null) {
        return kind + " textures";
      }
    }
    return null;
  }
}
