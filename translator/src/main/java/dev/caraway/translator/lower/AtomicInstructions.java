package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.List;

/** {@code atom}, and {@code red}, which drops the old value. */
final class AtomicInstructions {
  private static final String QUALIFIERS =
      " relaxed|acquire|release|acq_rel? "
          + MemoryInstructions.SCOPES
          + "? global|shared|shared::cta? L2::cache_hint? ";

  private AtomicInstructions() {}

  static void addTo(InstructionTable table) {
    List<String> operations =
        List.of(
            "and|or|xor b32|b64",
            "add u32|s32|u64|s64|f32|f64",
            "add noftz f16|f16x2",
            "min|max u32|s32|u64|s64",
            "inc|dec u32");
    for (String operation : operations) {
      table.add("atom" + QUALIFIERS + operation, 3, 4, site -> lower(site, 1));
      table.add("red" + QUALIFIERS + operation, 2, 3, site -> lower(site, 0));
    }
    table.add("atom" + QUALIFIERS + "exch b32|b64", 3, 4, site -> lower(site, 1));
    table.add("atom" + QUALIFIERS + "cas b16|b32|b64", 4, site -> lower(site, 1));
  }

  private static void lower(Site site, int first) {
    Builder builder = site.builder();
    Addresses address = Addresses.of(site, site.operand(first));
    Value value = site.read(first + 1);
    if (site.has("release") || site.has("acq_rel")) {
      MemoryInstructions.fence(site);
    }
    List<Value> operands =
        site.has("cas")
            ? List.of(address.value(), value, site.read(first + 2))
            : List.of(address.value(), value);
    // Our own routines never wait for another thread, so their loops need not yield.
    Detail.Ordering ordering =
        Linker.isRoutine(FunctionBody.of(site).function())
            ? Detail.Ordering.PLAIN
            : Detail.Ordering.VOLATILE;
    Value old =
        builder.emit(
            Op.ATOMIC,
            value.type(),
            operands,
            0,
            new Detail.Access(address.space(), value.type(), 1, ordering, operationOf(site)));
    if (site.has("acquire") || site.has("acq_rel")) {
      MemoryInstructions.fence(site);
    }
    if (first == 1) {
      site.write(old);
    }
  }

  private static Detail.Atomic operationOf(Site site) {
    boolean signed = site.type().isSigned();
    return switch (site.choice(
        "add", "and", "or", "xor", "min", "max", "inc", "dec", "exch", "cas")) {
      case "and" -> Detail.Atomic.AND;
      case "or" -> Detail.Atomic.OR;
      case "xor" -> Detail.Atomic.XOR;
      case "min" -> signed ? Detail.Atomic.MIN_S : Detail.Atomic.MIN_U;
      case "max" -> signed ? Detail.Atomic.MAX_S : Detail.Atomic.MAX_U;
      case "inc" -> Detail.Atomic.INC;
      case "dec" -> Detail.Atomic.DEC;
      case "cas" -> Detail.Atomic.CAS;
      case "exch" -> Detail.Atomic.EXCHANGE;
      default ->
          site.has("f16")
              ? Detail.Atomic.ADD_F16
              : site.has("f16x2") ? Detail.Atomic.ADD_F16X2 : Detail.Atomic.ADD;
    };
  }
}
