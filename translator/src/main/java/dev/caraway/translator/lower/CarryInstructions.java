package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;

/**
 * Extended-precision arithmetic. As in NVIDIA's hardware, a difference is {@code a + ~b + carry},
 * so a borrow is a clear flag. Only a chain that mixes sums and differences can tell.
 */
final class CarryInstructions {
  private static final String TYPES = "s32|s64|u32|u64";

  private CarryInstructions() {}

  static void addTo(InstructionTable table) {
    table.add("add cc " + TYPES, 3, site -> start(site, site.read(1), site.read(2)));
    table.add("addc cc? " + TYPES, 3, site -> proceed(site, site.read(1), site.read(2)));
    table.add("sub cc " + TYPES, 3, CarryInstructions::startDifference);
    table.add(
        "subc cc? " + TYPES,
        3,
        site -> proceed(site, site.read(1), site.builder().not(site.read(2))));
    table.add(
        "mad lo|hi cc " + TYPES,
        4,
        site -> start(site, IntegerInstructions.product(site), site.read(3)));
    table.add(
        "madc lo|hi cc? " + TYPES,
        4,
        site -> proceed(site, IntegerInstructions.product(site), site.read(3)));
  }

  private static void start(Site site, Value a, Value b) {
    Builder builder = site.builder();
    Value sum = builder.op(Op.ADD, a, b);
    builder.set(site.scope().carry(), builder.op(Op.LT_U, sum, a));
    site.write(sum);
  }

  private static void startDifference(Site site) {
    Builder builder = site.builder();
    Value a = site.read(1);
    Value b = site.read(2);
    builder.set(site.scope().carry(), builder.op(Op.LE_U, b, a));
    site.write(builder.op(Op.SUB, a, b));
  }

  private static void proceed(Site site, Value a, Value b) {
    Builder builder = site.builder();
    Variable carry = site.scope().carry();
    Value partial = builder.op(Op.ADD, a, b);
    Value sum = builder.op(Op.ADD, partial, Integers.flag(builder, builder.get(carry), a.type()));
    if (site.has("cc")) {
      builder.set(
          carry,
          builder.op(Op.OR, builder.op(Op.LT_U, partial, a), builder.op(Op.LT_U, sum, partial)));
    }
    site.write(sum);
  }
}
