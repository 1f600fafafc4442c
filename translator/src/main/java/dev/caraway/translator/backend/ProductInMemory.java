package dev.caraway.translator.backend;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Fragment;
import dev.caraway.translator.ir.MatrixElement;
import dev.caraway.translator.ir.MatrixProduct;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import dev.caraway.translator.lower.ByteProducts;
import dev.caraway.translator.lower.FloatFormat;
import dev.caraway.translator.lower.Integers;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** D = A × B + C over a warp: the lanes share their factors, and each sums its own elements. */
final class ProductInMemory {
  /** A factor whose registers the lanes have shared, from a first word on. */
  private record Factor(Fragment fragment, int firstWord) {}

  private final MatrixRegisters matrices;
  private final Builder builder;
  private final MatrixProduct product;
  private final Fragment result;
  private final Value lane;

  private ProductInMemory(MatrixRegisters matrices, MatrixProduct product) {
    this.matrices = matrices;
    this.product = product;
    builder = matrices.builder();
    result = Fragment.accumulator(product.shape(), product.resultElement());
    lane = builder.lane();
  }

  /** This lane's elements of D. */
  static List<Value> sums(MatrixRegisters matrices, Value operation) {
    return new ProductInMemory(matrices, operation.detail(MatrixProduct.class)).sums(operation);
  }

  private List<Value> sums(Value operation) {
    List<Value> words = new ArrayList<>();
    Fragment a = Fragment.a(product.shape(), product.a().element());
    Fragment b = Fragment.b(product.shape(), product.b().element());
    Factor left = factor(a, product.registersOfA(operation), words);
    Factor right = factor(b, product.registersOfB(operation), words);
    MatrixElement added = product.c().element();
    List<Value> addends = new ArrayList<>();
    for (Value register : matrices.bits(product.registersOfC(operation))) {
      for (int i = 0; i < added.perRegister(); i++) {
        addends.add(matrices.unpack(added, register, i));
      }
    }
    boolean saturates = product.has(MatrixProduct.Option.SATURATES);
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
    return elements;
  }

  private Value addSaturated(Value x, Value y) {
    Value sum =
        builder.op(Op.ADD, builder.resize(x, Type.I64, true), builder.resize(y, Type.I64, true));
    return builder.low(Integers.clamp(builder, sum, 32, true));
  }

  private Factor factor(Fragment fragment, List<Value> registers, List<Value> words) {
    Factor factor = new Factor(fragment, words.size());
    for (Value register : matrices.bits(registers.subList(0, fragment.registers()))) {
      words.addAll(builder.words(register));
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

  /**
   * The elements of each register of another lane. Single bits, halves and the bytes of a native
   * dot product stay together in their word.
   */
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
          element == MatrixElement.B1 || element == MatrixElement.F16 || multipliesBytes()
              ? List.of(register)
              : IntStream.range(0, element.perRegister())
                  .mapToObj(index -> matrices.unpack(element, register, index))
                  .toList());
    }
    return registers;
  }

  private boolean multipliesBytes() {
    MatrixElement element = product.a().element();
    return (element == MatrixElement.S8 || element == MatrixElement.U8)
        && ByteProducts.areNative(matrices.target());
  }

  /** The first term is of the factor whose lines are the result's. */
  private Value multiplyAdd(Value x, Value y, Value sum) {
    if (multipliesBytes()) {
      boolean a = product.a().element() == MatrixElement.S8;
      boolean b = product.b().element() == MatrixElement.S8;
      return (result.linesAreRows() ? new ByteProducts(a, b) : new ByteProducts(b, a))
          .add(builder, x, y, sum);
    } else if (product.a().element() == MatrixElement.F16) {
      return builder.call("f16x2_dot", Type.F32, x, y, sum);
    } else if (x.type() == Type.F64) {
      return matrices.floats(FloatFormat.F64).rounded("fma", product.rounding(), x, y, sum);
    } else if (x.type() == Type.F32) {
      // The product is exact, so fusing changes nothing.
      return builder.fusable(Op.FADD, builder.fusable(Op.FMUL, x, y), sum);
    } else if (product.a().element() == MatrixElement.B1) {
      return builder.op(
          Op.ADD,
          sum,
          builder.op(
              Op.POPCOUNT,
              builder.op(product.has(MatrixProduct.Option.XOR_BITS) ? Op.XOR : Op.AND, x, y)));
    }
    return builder.op(Op.ADD, sum, builder.op(Op.MUL, x, y));
  }
}
