package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.ptx.PtxType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** D = A × B + C over a warp: the lanes share their factors, and each sums its own elements. */
final class MatrixProduct {
  /** A factor whose registers the lanes have shared, from a first word on. */
  private record Factor(Fragment fragment, int firstWord) {}

  private final Site site;
  private final Builder builder;
  private final Fragment result;
  private final Value lane;

  private MatrixProduct(Site site, Fragment result) {
    this.site = site;
    this.builder = site.builder();
    this.result = result;
    lane = builder.lane();
  }

  static void lower(Site site) {
    List<MatrixElement> types = MatrixElement.of(site);
    if (types.size() == 2) {
      types = List.of(types.get(0), MatrixElement.F16, MatrixElement.F16, types.get(1));
    }
    Fragment.Shape shape = Fragment.Shape.of(site);
    new MatrixProduct(site, Fragment.accumulator(shape, types.get(0)))
        .lower(
            Fragment.a(shape, types.get(1)),
            Fragment.b(shape, types.get(2)),
            Fragment.accumulator(shape, types.get(3)));
  }

  private void lower(Fragment a, Fragment b, Fragment c) {
    List<Value> words = new ArrayList<>();
    Factor left = factor(1, a, words);
    Factor right = factor(2, b, words);
    List<Value> addends = new ArrayList<>();
    for (Value register : Fragment.read(site, 3, c.element(), c.registers())) {
      for (int i = 0; i < c.element().perRegister(); i++) {
        addends.add(c.element().unpack(site, register, i));
      }
    }
    boolean saturates = site.has("satfinite");
    List<Variable> sums =
        addends.stream()
            .map(addend -> builder.variable(saturates ? builder.i32(0) : addend))
            .toList();
    builder.share(builder.i32(-1), words);
    builder.times(
        builder.i32(4),
        member ->
            accumulate(
                result.linesAreRows() ? left : right,
                result.linesAreRows() ? right : left,
                member,
                sums));
    List<Value> elements = new ArrayList<>();
    for (int i = 0; i < sums.size(); i++) {
      Value sum = builder.get(sums.get(i));
      elements.add(saturates ? addSaturated(sum, addends.get(i)) : sum);
    }
    Fragment.write(site, result.element(), result.element().pack(site, elements));
  }

  private Value addSaturated(Value x, Value y) {
    Value sum =
        builder.op(Op.ADD, builder.resize(x, Type.I64, true), builder.resize(y, Type.I64, true));
    return builder.low(Integers.clamp(builder, sum, 32, true));
  }

  private Factor factor(int operand, Fragment fragment, List<Value> words) {
    Factor factor = new Factor(fragment, words.size());
    int count =
        site.instruction().opcode().equals("wmma")
            ? fragment.paddedRegisters()
            : fragment.registers();
    for (Value register :
        Fragment.read(site, operand, fragment.element(), count).subList(0, fragment.registers())) {
      words.addAll(ParameterWords.split(builder, register));
    }
    return factor;
  }

  /**
   * Adds the terms that one member of each quad holds.
   *
   * @param along the factor whose lines are the result's
   * @param across the factor with a line for each place along the result's lines
   */
  private void accumulate(Factor along, Factor across, Value member, List<Variable> sums) {
    List<List<Value>> own =
        registersOf(along, builder.op(Op.OR, builder.op(Op.AND, lane, 28), member));
    Value firstQuad = builder.op(Op.OR, builder.op(Op.SHL, builder.op(Op.AND, lane, 3), 3), member);
    for (int place = 0; place < 2; place++) {
      List<List<Value>> other = registersOf(across, builder.op(Op.OR, firstQuad, 4L * place));
      for (int i = 0; i < result.tiles().size(); i++) {
        Fragment.Tile tile = result.tiles().get(i);
        Value sum = builder.get(sums.get(2 * i + place));
        for (int start = 0;
            start < along.fragment.lineLength();
            start += 4 * along.fragment.run()) {
          List<Value> x =
              own.get(along.fragment.tiles().indexOf(new Fragment.Tile(tile.line(), start)));
          List<Value> y =
              other.get(across.fragment.tiles().indexOf(new Fragment.Tile(tile.start(), start)));
          for (int term = 0; term < x.size(); term++) {
            sum = multiplyAdd(x.get(term), y.get(term), sum);
          }
        }
        builder.set(sums.get(2 * i + place), sum);
      }
    }
  }

  /** The elements of each register of another lane. Single bits stay together in their word. */
  private List<List<Value>> registersOf(Factor factor, Value source) {
    MatrixElement element = factor.fragment.element();
    List<List<Value>> registers = new ArrayList<>();
    for (int i = 0, word = factor.firstWord; i < factor.fragment.registers(); i++) {
      Value low = builder.peek(source, builder.i32(word++));
      Value register =
          element == MatrixElement.F64
              ? builder.join(low, builder.peek(source, builder.i32(word++)))
              : low;
      registers.add(
          element == MatrixElement.B1
              ? List.of(register)
              : IntStream.range(0, element.perRegister())
                  .mapToObj(index -> element.unpack(site, register, index))
                  .toList());
    }
    return registers;
  }

  private Value multiplyAdd(Value x, Value y, Value sum) {
    if (x.type() == Type.F64) {
      return Floats.of(site, PtxType.F64).rounded("fma", Rounding.of(site), x, y, sum);
    } else if (x.type() == Type.F32) {
      // The product is exact, so fusing changes nothing.
      return builder.fusable(Op.FADD, builder.fusable(Op.FMUL, x, y), sum);
    } else if (site.has("popc")) {
      return builder.op(
          Op.ADD,
          sum,
          builder.op(Op.POPCOUNT, builder.op(site.has("xor") ? Op.XOR : Op.AND, x, y)));
    }
    return builder.op(Op.ADD, sum, builder.op(Op.MUL, x, y));
  }
}
