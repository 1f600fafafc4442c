package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.PtxType;

/**
 * {@code mbarrier} objects. The low word of one holds its phase above its pending count, so that a
 * 32-bit atomic updates both; the high word holds the count that a new phase starts with.
 */
final class MemoryBarrierInstructions {
  private static final String SHARED = " shared|shared::cta? b64";
  private static final long PHASE = 1L << 31;

  private MemoryBarrierInstructions() {}

  static void addTo(InstructionTable table) {
    table.add("mbarrier init" + SHARED, 2, MemoryBarrierInstructions::initialize);
    table.add("mbarrier inval" + SHARED, 1, site -> {});
    table.add(
        "mbarrier arrive|arrive_drop noComplete? release? cta?" + SHARED,
        2,
        3,
        MemoryBarrierInstructions::arrive);
    table.add(
        "mbarrier test_wait parity? acquire? cta?" + SHARED, 3, MemoryBarrierInstructions::test);
    table.add(
        "mbarrier pending_count b64",
        2,
        site ->
            site.write(
                0, PtxType.U32, site.builder().op(Op.AND, site.read(1, PtxType.U32), ~PHASE)));
    // Copies are done at once, so the arrival that adds to the count and then takes from it is
    // nothing.
    table.add("cp async mbarrier arrive" + SHARED, 1, site -> {});
    table.add(
        "cp async mbarrier arrive noinc" + SHARED,
        1,
        site -> countDown(site, Addresses.of(site, site.operand(0)), site.builder().i32(1)));
  }

  private static void initialize(Site site) {
    Addresses barrier = Addresses.of(site, site.operand(0));
    Value count = site.read(1, PtxType.U32);
    site.builder().store(barrier.space(), barrier.value(), site.builder().join(count, count));
  }

  private static void arrive(Site site) {
    Builder builder = site.builder();
    Addresses barrier = Addresses.of(site, site.operand(1));
    Value count = site.operandCount() == 3 ? site.read(2, PtxType.U32) : builder.i32(1);
    if (site.has("arrive_drop")) {
      builder.atomic(
          barrier.space(),
          Detail.Atomic.ADD,
          builder.op(Op.ADD, barrier.value(), 4),
          builder.op(Op.SUB, builder.i32(0), count));
    }
    site.write(builder.resize(countDown(site, barrier, count), Type.I64, false));
  }

  /** Returns the low word from before the arrival. The last to arrive starts the next phase. */
  private static Value countDown(Site site, Addresses barrier, Value count) {
    Builder builder = site.builder();
    builder.fence(false);
    Value before =
        builder.atomic(
            barrier.space(),
            Detail.Atomic.ADD,
            barrier.value(),
            builder.op(Op.SUB, builder.i32(0), count));
    builder.when(
        builder.op(Op.EQ, builder.op(Op.AND, before, ~PHASE), count),
        () -> {
          Value expected =
              builder.atomic(
                  barrier.space(),
                  Detail.Atomic.OR,
                  builder.op(Op.ADD, barrier.value(), 4),
                  builder.i32(0));
          builder.atomic(
              barrier.space(),
              Detail.Atomic.ADD,
              barrier.value(),
              builder.op(Op.OR, expected, PHASE));
        });
    return before;
  }

  private static void test(Site site) {
    Builder builder = site.builder();
    Addresses barrier = Addresses.of(site, site.operand(1));
    Value state = site.read(2, PtxType.U32);
    Value awaited = site.has("parity") ? builder.op(Op.SHL, state, 31) : state;
    Value now = builder.atomic(barrier.space(), Detail.Atomic.OR, barrier.value(), builder.i32(0));
    builder.fence(false);
    site.write(0, PtxType.PRED, builder.op(Op.LT_S, builder.op(Op.XOR, now, awaited), 0));
  }
}
