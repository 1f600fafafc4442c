package dev.caraway.translator.emit;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Spells lookups in the allocation table, and the addresses that come of them. Each lookup chooses
 * its slab once, for all the accesses that count from it.
 */
final class Lookups {
  private final Declarations declarations;
  private final Expressions expressions;

  Lookups(Declarations declarations, Expressions expressions) {
    this.declarations = declarations;
    this.expressions = expressions;
  }

  /**
   * A CPU remembers what each lookup last found. It guesses that branch, where it would have to
   * wait for two loads.
   *
   * @param declare takes the type and the name of each variable
   */
  List<String> statements(Value lookup, BiConsumer<String, String> declare) {
    String name = Expressions.nameOf(lookup);
    declare.accept("ulong2", name);
    declare.accept("__global uchar", "*" + slabOf(lookup));
    declarations.include("table");
    String upper = expressions.term(lookup.operand(0));
    declare.accept("const __global ulong", "*" + name + "_entry");
    String load =
        "%1$s_entry = table_entry(%2$s, %3$s, %4$s); %1$s = words_of(%1$s_entry);"
            .formatted(
                name,
                declarations.argument(Argument.of(Argument.Kind.TABLE)),
                declarations.argument(Argument.of(Argument.Kind.TABLE_LENGTH)),
                upper);
    String choice = slabOf(lookup) + " = " + declarations.slab("slab_of(" + name + "_entry)") + ";";
    if (!declarations.target.serialBlocks()) {
      return List.of(load, choice);
    }
    declare.accept("ulong", name + "_for = ~0ul");
    return List.of(
        "if (%1$s != %2$s_for) { %2$s_for = %1$s; %3$s %4$s }"
            .formatted(upper, name, load, choice));
  }

  /** A pointer to a location, which is a slab's number above an offset. */
  String pointer(Value location) {
    if (location.op() == Op.ADD && location.operand(0).op() == Op.AND) {
      Value extent = location.operand(0).operand(0);
      if (extent.op() == Op.EXTRACT && extent.operand(0).isLookup()) {
        return slabOf(extent.operand(0)) + " + " + expressions.signed(location.operand(1));
      }
    }
    String bits = expressions.term(location);
    return "%s + (%s << 8 >> 8)".formatted(declarations.slab("(uint)(" + bits + " >> 56)"), bits);
  }

  private static String slabOf(Value lookup) {
    return Expressions.nameOf(lookup) + "_slab";
  }
}
