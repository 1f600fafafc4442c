package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Op;
import java.util.List;

/** The forms of the warp-wide matrix instructions. */
final class MatrixInstructions {
  private static final String COMMON = "m16n16k16|m32n8k16|m8n32k16";
  private static final String SPACE = " global|shared|shared::cta?";

  /** The first architecture that has every form here, with {@link Fragment}'s layouts. */
  private static final int NATIVE_FROM = 80;

  private MatrixInstructions() {}

  static void addTo(InstructionTable table) {
    for (String form : List.of(COMMON + " f16|bf16|s8|u8", "m16n16k8 tf32", "m8n8k4 f64")) {
      table.add("wmma load a|b sync aligned? row|col " + form + SPACE, 2, 3, MatrixTransfers::load);
    }
    for (String form : List.of("m8n8k32 s4|u4", "m8n8k128 b1")) {
      table.add("wmma load a sync aligned? row " + form + SPACE, 2, 3, MatrixTransfers::load);
      table.add("wmma load b sync aligned? col " + form + SPACE, 2, 3, MatrixTransfers::load);
    }
    for (String form :
        List.of(COMMON + " f16|f32|s32", "m16n16k8 f32", "m8n8k4 f64", "m8n8k32|m8n8k128 s32")) {
      table.add("wmma load c sync aligned? row|col " + form + SPACE, 2, 3, MatrixTransfers::load);
      table.add("wmma store d sync aligned? row|col " + form + SPACE, 2, 3, MatrixTransfers::store);
    }
    table.add(
        "ldmatrix sync aligned m8n8 x1|x2|x4 trans? shared|shared::cta? b16",
        2,
        MatrixTransfers::loadRows);
    table.add("movmatrix sync aligned m8n8 trans b16", 2, MatrixTransfers::transpose);

    addProducts(
        table,
        "wmma mma sync aligned? row|col row|col ",
        COMMON + " f16|f32 f16|f32",
        COMMON + " f32 bf16 bf16 f32",
        COMMON + " s32 s8 s8 s32 satfinite?",
        COMMON + " s32 u8 u8 s32 satfinite?",
        "m16n16k8 f32 tf32 tf32 f32",
        "m8n8k4 rn|rz|rm|rp? f64 f64 f64 f64");
    addProducts(
        table,
        "wmma mma sync aligned? row col ",
        "m8n8k32 s32 s4 s4 s32 satfinite?",
        "m8n8k32 s32 u4 u4 s32 satfinite?",
        "m8n8k128 s32 b1 b1 s32 xor|and popc");
    addProducts(
        table,
        "mma sync aligned row col ",
        "m16n8k8|m16n8k16 f16 f16 f16 f16",
        "m16n8k8|m16n8k16 f32 f16 f16 f32",
        "m16n8k8|m16n8k16 f32 bf16 bf16 f32",
        "m16n8k4|m16n8k8 f32 tf32 tf32 f32",
        "m8n8k4 rn|rz|rm|rp? f64 f64 f64 f64",
        "m8n8k16|m16n8k16|m16n8k32 s32 s8|u8 s8|u8 s32 satfinite?",
        "m8n8k32|m16n8k32|m16n8k64 s32 s4|u4 s4|u4 s32 satfinite?",
        "m8n8k128|m16n8k128|m16n8k256 s32 b1 b1 s32 xor|and popc");
    table.add(
        "mma sync aligned row|col row|col m8n8k4 f16|f32 f16 f16 f16|f32",
        4,
        QuadPairProduct::lower);
  }

  private static void addProducts(InstructionTable table, String start, String... endings) {
    for (String ending : endings) {
      table.add(start + ending, 4, MatrixInstructions::product);
    }
  }

  private static void product(Site site) {
    // Drivers drop the rarer forms with time: those without .aligned, and integers below a byte.
    boolean lasting = site.has("aligned") && MatrixElement.of(site).get(1).bits() >= 8;
    if (site.target().ptxArchitecture() >= NATIVE_FROM
        && lasting
        && NativeInstruction.accepts(site)) {
      NativeInstruction.lower(site, Op.VOLATILE_ASSEMBLY, MatrixProduct::lower);
    } else {
      MatrixProduct.lower(site);
    }
  }
}
