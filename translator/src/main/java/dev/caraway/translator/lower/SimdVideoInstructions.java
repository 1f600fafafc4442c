package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** The video instructions that work on two halves or four bytes at once. */
final class SimdVideoInstructions {
  private SimdVideoInstructions() {}

  static void addTo(InstructionTable table) {
    for (int lanes : List.of(2, 4)) {
      for (String name : List.of("add", "sub", "avrg", "absdiff", "min", "max")) {
        table.add(
            "v" + name + lanes + " s32|u32 s32|u32 s32|u32 sat|add?",
            4,
            site ->
                lower(
                    site,
                    lanes,
                    1,
                    (a, b) -> VideoInstructions.combine(site.builder(), name, a, b)));
      }
      table.add(
          "vset" + lanes + " s32|u32 s32|u32" + VideoInstructions.RELATIONS + " add?",
          4,
          site -> lower(site, lanes, 0, (a, b) -> VideoInstructions.compare(site, a, b)));
    }
  }

  /** Each lane that the result's mask names is added to the last operand, or merged into it. */
  private static void lower(
      Site site, int lanes, int firstSourceType, BinaryOperator<Value> operation) {
    Builder builder = site.builder();
    int width = 32 / lanes;
    List<Integer> left = selection(site, 1, lanes, 0);
    List<Integer> right = selection(site, 2, lanes, lanes);
    Value result = site.read(3);
    for (int lane : selection(site, 0, lanes, 0)) {
      Value value =
          operation.apply(
              element(site, left.get(lane), lanes, site.type(firstSourceType)),
              element(site, right.get(lane), lanes, site.type(firstSourceType + 1)));
      if (site.has("sat")) {
        value = Integers.clamp(builder, value, width, site.type().isSigned());
      }
      result =
          site.has("add")
              ? builder.op(Op.ADD, result, value)
              : Integers.insert(builder, result, value, lane * width, width);
    }
    site.write(register(site, 0), PtxType.B32, result);
  }

  /** Elements are numbered through the first source and on through the second. */
  private static Value element(Site site, int number, int lanes, PtxType type) {
    int width = 32 / lanes;
    Value word = site.read(register(site, 1 + number / lanes), PtxType.B32);
    return Integers.field(site.builder(), word, number % lanes * width, width, type.isSigned());
  }

  /** The numbers in an operand's selector, lowest lane first. */
  private static List<Integer> selection(Site site, int index, int lanes, int first) {
    if (!(site.operand(index) instanceof Operand.Selected selected)) {
      return IntStream.range(first, first + lanes).boxed().toList();
    }
    String selector = selected.selector();
    String mask = lanes == 2 ? "h1?0?" : "b3?2?1?0?";
    String source = lanes == 2 ? "h[0-3]{2}" : "b[0-7]{4}";
    if (!selector.matches(index == 0 ? mask : source)) {
      throw site.malformed("cannot select ." + selector);
    }
    return new StringBuilder(selector.substring(1))
        .reverse()
        .chars()
        .mapToObj(c -> c - '0')
        .toList();
  }

  private static Operand register(Site site, int index) {
    Operand operand = site.operand(index);
    return operand instanceof Operand.Selected selected ? selected.register() : operand;
  }
}
