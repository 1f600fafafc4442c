package dev.caraway.translator.lower;

import static dev.caraway.translator.lower.FloatOperation.library;
import static dev.caraway.translator.lower.FloatOperation.lowering;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;
import java.util.function.Consumer;

/** Arithmetic on {@code f16} and {@code bf16}, alone and in pairs. */
final class HalfInstructions {
  private static final String F16 = " f16|f16x2";
  private static final String BF16 = " bf16|bf16x2";
  private static final long BOTH_SIGNS = 0x80008000L;

  private HalfInstructions() {}

  static void addTo(InstructionTable table) {
    addBasic(table, "add", library("add"));
    addBasic(table, "mul", library("mul"));
    addBasic(table, "sub", (site, halves, x) -> halves.call("add", x[0], negate(halves, x[1])));

    Consumer<Site> fused = lowering(library("fma"));
    table.add("fma rn ftz? sat?" + F16, 4, site -> fusePairsOr(site, fused)).nativeFrom(53);
    table.add("fma rn ftz? relu" + F16, 4, fused).nativeFrom(80);
    // NVIDIA's assembler takes any mode here, and rounds to nearest all the same.
    table.add("fma rn|rz|rm|rp relu?" + BF16, 4, fused).nativeFrom(80);

    Consumer<Site> absolute = lowering((site, halves, x) -> halves.magnitude(x[0]));
    table.add("abs ftz?" + F16, 2, absolute).nativeFrom(53);
    table.add("abs" + BF16, 2, absolute).nativeFrom(80);
    Consumer<Site> negation = lowering((site, halves, x) -> negate(halves, x[0]));
    table.add("neg ftz?" + F16, 2, negation).nativeFrom(53);
    table.add("neg" + BF16, 2, negation).nativeFrom(80);

    Consumer<Site> extreme = lowering(FloatInstructions::extreme);
    for (String opcode : List.of("min", "max")) {
      for (String types : List.of(" ftz?" + F16, BF16)) {
        table.add(opcode + " NaN?" + types, 3, extreme).nativeFrom(80);
        table.add(opcode + " NaN? xorsign abs" + types, 3, extreme).nativeFrom(86);
      }
    }
  }

  private static void fusePairsOr(Site site, Consumer<Site> byLanes) {
    if (isPlainPair(site)) {
      site.write(
          site.builder().call("f16x2_fma", Type.I32, site.read(1), site.read(2), site.read(3)));
    } else {
      byLanes.accept(site);
    }
  }

  private static void addBasic(InstructionTable table, String opcode, FloatOperation operation) {
    Consumer<Site> byLanes = lowering(operation);
    table
        .add(opcode + " rn? ftz? sat?" + F16, 3, site -> onPairsOr(site, opcode, byLanes))
        .nativeFrom(53);
    table.add(opcode + " rn?" + BF16, 3, byLanes).nativeFrom(90);
  }

  private static void onPairsOr(Site site, String opcode, Consumer<Site> byLanes) {
    if (!isPlainPair(site)) {
      byLanes.accept(site);
      return;
    }
    Builder builder = site.builder();
    Value second = builder.op(Op.XOR, site.read(2), opcode.equals("sub") ? BOTH_SIGNS : 0);
    String function = opcode.equals("mul") ? "f16x2_mul" : "f16x2_add";
    site.write(builder.call(function, Type.I32, site.read(1), second));
  }

  private static boolean isPlainPair(Site site) {
    return site.type() == PtxType.F16X2 && !site.has("ftz") && !site.has("sat");
  }

  private static Value negate(Floats halves, Value value) {
    return halves.builder().op(Op.XOR, value, halves.format().signBit());
  }
}
