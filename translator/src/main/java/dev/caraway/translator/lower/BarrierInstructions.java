package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;

/** Barriers among the threads of a block. */
final class BarrierInstructions {
  private BarrierInstructions() {}

  static void addTo(InstructionTable table) {
    for (String opcode : List.of("bar cta? ", "barrier cta? aligned? ")) {
      table.add(
          opcode + "sync",
          1,
          2,
          site -> site.builder().sync(Detail.Sync.BARRIER, number(site, 0), count(site, 1, 2)));
      table.add(
          opcode + "arrive",
          2,
          site -> site.builder().sync(Detail.Sync.ARRIVE, number(site, 0), count(site, 1, 2)));
      table.add(opcode + "red popc u32", 3, 4, BarrierInstructions::reduce);
      table.add(opcode + "red and|or pred", 3, 4, BarrierInstructions::reduce);
    }
  }

  private static Value number(Site site, int index) {
    return site.builder().op(Op.AND, site.read(index, PtxType.U32), 15);
  }

  private static Value count(Site site, int index, int operandsWithCount) {
    return site.operandCount() == operandsWithCount
        ? site.read(index, PtxType.U32)
        : site.builder().i32(0);
  }

  private static void reduce(Site site) {
    Builder builder = site.builder();
    Value predicate = site.read(site.operandCount() - 1, PtxType.PRED);
    Value counted =
        builder.resize(site.has("and") ? builder.not(predicate) : predicate, Type.I32, false);
    builder.sync(Detail.Sync.BARRIER_SUM, number(site, 1), count(site, 2, 4), counted);
    Value sum = builder.emit(Op.BARRIER_SUM, Type.I32);
    site.write(site.has("popc") ? sum : builder.op(site.has("and") ? Op.EQ : Op.NE, sum, 0));
  }
}
