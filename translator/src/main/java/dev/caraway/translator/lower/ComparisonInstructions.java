package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;
import java.util.stream.IntStream;

/** Comparison and selection. */
final class ComparisonInstructions {
  private static final String INTEGER_RELATIONS = "eq|ne|lt|le|gt|ge|lo|ls|hi|hs";
  private static final String FLOAT_RELATIONS = "eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan";
  private static final String[] RELATIONS =
      (INTEGER_RELATIONS + "|" + FLOAT_RELATIONS).split("\\|", -1);
  private static final String INTEGERS = "b16|b32|b64|s16|s32|s64|u16|u32|u64";
  private static final String FLOATS = "f16|bf16|f32|f64";
  private static final String PAIRS = "f16x2|bf16x2";
  private static final String RESULTS = "s16|s32|u16|u32|f16|bf16|f32";

  private ComparisonInstructions() {}

  static void addTo(InstructionTable table) {
    for (int operands = 3; operands <= 4; operands++) {
      String combiner = operands == 3 ? " " : " and|or|xor ";
      String integer = INTEGER_RELATIONS + combiner;
      String floating = FLOAT_RELATIONS + combiner + "ftz? ";
      for (String form : List.of(integer + INTEGERS, floating + FLOATS + "|" + PAIRS)) {
        table.add("setp " + form, operands, ComparisonInstructions::setPredicate);
      }
      for (String form :
          List.of(
              integer + RESULTS + " " + INTEGERS,
              floating + RESULTS + " " + FLOATS,
              floating + "s32|u32|" + PAIRS + " " + PAIRS)) {
        table.add("set " + form, operands, ComparisonInstructions::set);
      }
    }
    table.add("selp " + INTEGERS + "|f32|f64", 4, site -> choose(site, site.read(3, PtxType.PRED)));
    table.add("slct ftz? " + INTEGERS + "|f32|f64 s32|f32", 4, ComparisonInstructions::bySign);
  }

  /** The second predicate takes the second lane, or the opposite of a lone one. */
  private static void setPredicate(Site site) {
    List<Value> lanes = compare(site, site.type());
    Value first = combine(site, lanes.get(0));
    if (site.operand(0) instanceof Operand.Pair results) {
      Value second =
          combine(site, lanes.size() == 2 ? lanes.get(1) : site.builder().not(lanes.get(0)));
      site.write(results.first(), PtxType.PRED, first);
      site.write(results.second(), PtxType.PRED, second);
    } else {
      site.write(0, PtxType.PRED, first);
    }
  }

  private static void set(Site site) {
    Builder builder = site.builder();
    PtxType result = site.type(0);
    if (Lanes.isPacked(result) && result != site.type(1)) {
      throw site.malformed("has types that do not go together");
    }
    Type type = Lanes.isPacked(site.type(1)) ? Type.I16 : Site.typeOf(result);
    Value truth =
        builder.constant(
            type, FloatFormat.describes(result) ? FloatFormat.of(result).oneBits() : -1);
    List<Value> lanes =
        compare(site, site.type(1)).stream()
            .map(lane -> builder.select(combine(site, lane), truth, builder.constant(type, 0)))
            .toList();
    site.write(Lanes.join(builder, lanes));
  }

  private static List<Value> compare(Site site, PtxType type) {
    String relation = site.choice("eq", RELATIONS);
    List<Value> a = Lanes.read(site, 1, type);
    List<Value> b = Lanes.read(site, 2, type);
    return IntStream.range(0, a.size())
        .mapToObj(lane -> compare(site, type, relation, a.get(lane), b.get(lane)))
        .toList();
  }

  private static Value compare(Site site, PtxType type, String relation, Value a, Value b) {
    if (FloatFormat.describes(type)) {
      Floats floats = Floats.of(site, type);
      boolean flush = site.has("ftz");
      return floats.compare(relation, floats.flushIf(flush, a), floats.flushIf(flush, b));
    }
    return Integers.compare(site.builder(), relation, a, b, type.isSigned());
  }

  private static Value combine(Site site, Value outcome) {
    if (site.operandCount() == 3) {
      return outcome;
    }
    Op op = site.has("and") ? Op.AND : site.has("or") ? Op.OR : Op.XOR;
    return site.builder().op(op, outcome, site.read(3, PtxType.PRED));
  }

  private static void bySign(Site site) {
    Value tested = site.read(3, site.type(1));
    Value zero = site.builder().constant(tested.type(), 0);
    choose(site, compare(site, site.type(1), "ge", tested, zero));
  }

  private static void choose(Site site, Value condition) {
    site.write(site.builder().select(condition, site.read(1), site.read(2)));
  }
}
