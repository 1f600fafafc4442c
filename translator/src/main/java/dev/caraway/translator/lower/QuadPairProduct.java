package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;

/**
 * {@code mma.m8n8k4} of halves, which is four separate products. Quad {@code q} and quad {@code q +
 * 4} compute one of them; the second holds rows, or columns, 4 to 7.
 */
final class QuadPairProduct {
  private static final int B_WORDS = 2;
  private static final int C_WORDS = 4;

  private final Site site;
  private final Builder builder;
  private final Value lane;

  private QuadPairProduct(Site site) {
    this.site = site;
    builder = site.builder();
    lane = builder.lane();
  }

  static void lower(Site site) {
    List<MatrixElement> types = MatrixElement.of(site);
    if (types.get(0) == MatrixElement.F16 && types.get(3) == MatrixElement.F32) {
      throw site.malformed("cannot sum floats into halves");
    }
    new QuadPairProduct(site).lower(types.get(0), types.get(3));
  }

  private void lower(MatrixElement result, MatrixElement addend) {
    List<Value> words = new ArrayList<>(Fragment.read(site, 1, MatrixElement.F16, 2));
    words.addAll(Fragment.read(site, 2, MatrixElement.F16, 2));
    List<Value> addends = Fragment.read(site, 3, addend, addend.bits() / 4);
    words.addAll(addend == MatrixElement.F16 ? addends : List.of());
    builder.share(builder.i32(-1), words);

    List<String> layouts =
        site.instruction().modifiers().stream()
            .filter(word -> word.equals("row") || word.equals("col"))
            .toList();
    List<Value> sums = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      boolean halves = result == MatrixElement.F16;
      Value row =
          builder.op(
              Op.OR,
              builder.op(Op.SHL, builder.op(Op.SHR_U, lane, 4), 2),
              halves
                  ? builder.op(Op.AND, lane, 3)
                  : builder.op(Op.OR, builder.op(Op.AND, lane, 1), i & 2));
      Value column =
          halves ? builder.i32(i) : builder.op(Op.OR, builder.op(Op.AND, lane, 2), i & 5);
      Variable sum =
          builder.variable(
              addend == MatrixElement.F16
                  ? half(row, row, C_WORDS, column)
                  : addend.unpack(site, addends.get(i), 0));
      builder.times(
          builder.i32(4),
          k -> {
            Value a = factor(layouts.get(0).equals("row"), row, k, 0);
            Value b = factor(layouts.get(1).equals("col"), column, k, B_WORDS);
            builder.set(sum, builder.op(Op.FADD, builder.get(sum), builder.op(Op.FMUL, a, b)));
          });
      sums.add(builder.get(sum));
    }
    Fragment.write(site, result, result.pack(site, sums));
  }

  /** Element {@code k} of one of A's rows or B's columns. */
  private Value factor(boolean laneHoldsLine, Value line, Value k, int firstWord) {
    return laneHoldsLine
        ? half(line, line, firstWord, k)
        : half(line, k, firstWord, builder.op(Op.AND, line, 3));
  }

  /** A shared half from a member of the quad that holds a line. */
  private Value half(Value line, Value member, int firstWord, Value index) {
    Value quad =
        builder.op(
            Op.OR,
            builder.op(Op.AND, lane, 12),
            builder.op(Op.SHL, builder.op(Op.AND, line, 4), 2));
    Value source = builder.op(Op.OR, quad, builder.op(Op.AND, member, 3));
    Value word =
        builder.peek(source, builder.op(Op.ADD, builder.op(Op.SHR_U, index, 1), firstWord));
    return MatrixElement.F16.unpack(
        site, builder.op(Op.SHR_U, word, builder.op(Op.SHL, index, 4)), 0);
  }
}
