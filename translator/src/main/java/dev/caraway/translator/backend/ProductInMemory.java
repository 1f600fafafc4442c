package dev.caraway.translator.backend;

import static java.util.Objects.requireNonNull;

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
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** D = A × B + C over a warp: the lanes share their factors, and each sums its own elements. */
final class ProductInMemory {
  /** A lane's registers of A or of B. */
  record Factor(Fragment fragment, List<Value> registers) {
    int words() {
      return registers.size() * (fragment.element() == MatrixElement.F64 ? 2 : 1);
    }
  }

  private record Source(Factor factor, Value lane) {}

  private final MatrixRegisters matrices;
  private final Builder builder;
  private final MatrixProduct product;
  private final Fragment result;
  private final Value lane;

  /** Where each factor starts among the words that the lanes share. */
  private final Map<Factor, Integer> firstWords = new HashMap<>();

  private final Map<Source, List<List<Value>>> fetched = new HashMap<>();

  private ProductInMemory(MatrixRegisters matrices, MatrixProduct product) {
    this.matrices = matrices;
    this.product = product;
    builder = matrices.builder();
    result = Fragment.accumulator(product.shape(), product.resultElement());
    lane = builder.lane();
  }

  /** This lane's elements of D, for each of some products of one kind. */
  static List<List<Value>> sums(MatrixRegisters matrices, List<Value> operations) {
    return new ProductInMemory(matrices, operations.get(0).detail(MatrixProduct.class))
        .sums(operations);
  }

  /** A, and then B. */
  static List<Factor> factorsOf(Value operation) {
    MatrixProduct product = operation.detail(MatrixProduct.class);
    Fragment a = Fragment.a(product.shape(), product.a().element());
    Fragment b = Fragment.b(product.shape(), product.b().element());
    return List.of(
        new Factor(a, List.copyOf(product.registersOfA(operation).subList(0, a.registers()))),
        new Factor(b, List.copyOf(product.registersOfB(operation).subList(0, b.registers()))));
  }

  private List<List<Value>> sums(List<Value> operations) {
    boolean saturates = product.has(MatrixProduct.Option.SATURATES);
    List<List<Value>> addends = operations.stream().map(this::addendsOf).toList();
    List<List<Variable>> sums =
        addends.stream()
            .map(
                all ->
                    all.stream()
                        .map(c -> builder.variable(saturates ? builder.i32(0) : c))
                        .toList())
            .toList();
    share(operations);
    builder.times(builder.i32(4), member -> accumulate(operations, member, sums));
    List<List<Value>> results = new ArrayList<>();
    for (int i = 0; i < operations.size(); i++) {
      Iterator<Value> addend = addends.get(i).iterator();
      results.add(
          sums.get(i).stream()
              .map(builder::get)
              .map(sum -> saturates ? addSaturated(sum, addend.next()) : sum)
              .toList());
    }
    return results;
  }

  private List<Value> addendsOf(Value operation) {
    MatrixElement added = product.c().element();
    List<Value> addends = new ArrayList<>();
    for (Value register : matrices.bits(product.registersOfC(operation))) {
      for (int i = 0; i < added.perRegister(); i++) {
        addends.add(matrices.unpack(added, register, i));
      }
    }
    return addends;
  }

  private Value addSaturated(Value x, Value y) {
    Value sum =
        builder.op(Op.ADD, builder.resize(x, Type.I64, true), builder.resize(y, Type.I64, true));
    return builder.low(Integers.clamp(builder, sum, 32, true));
  }

  private void share(List<Value> operations) {
    List<Value> words = new ArrayList<>();
    for (Factor factor : operations.stream().flatMap(one -> factorsOf(one).stream()).toList()) {
      if (firstWords.putIfAbsent(factor, words.size()) == null) {
        factor.registers.forEach(register -> words.addAll(builder.words(register)));
      }
    }
    builder.share(builder.i32(-1), words);
  }

  /** Adds the terms that one member of each quad holds. */
  private void accumulate(List<Value> operations, Value member, List<List<Variable>> sums) {
    Value ownQuad = builder.op(Op.OR, builder.op(Op.AND, lane, 28), member);
    Value firstQuad = builder.op(Op.OR, builder.op(Op.SHL, builder.op(Op.AND, lane, 3), 3), member);
    int along = result.linesAreRows() ? 0 : 1;
    for (int place = 0; place < 2; place++) {
      Value otherQuad = builder.op(Op.OR, firstQuad, 4L * place);
      for (int i = 0; i < operations.size(); i++) {
        List<Factor> factors = factorsOf(operations.get(i));
        accumulate(
            new Source(factors.get(along), ownQuad),
            new Source(factors.get(1 - along), otherQuad),
            place,
            sums.get(i));
      }
    }
  }

  /**
   * Adds those of one product, to the first or the second of each tile's sums.
   *
   * @param along the factor whose lines are the result's
   * @param across the factor with a line for each place along the result's lines
   */
  private void accumulate(Source along, Source across, int place, List<Variable> sums) {
    List<List<Value>> own = fetched.computeIfAbsent(along, this::registersOf);
    List<List<Value>> other = fetched.computeIfAbsent(across, this::registersOf);
    Fragment ownLayout = along.factor.fragment;
    for (int i = 0; i < result.tiles().size(); i++) {
      Fragment.Tile tile = result.tiles().get(i);
      Value sum = builder.get(sums.get(2 * i + place));
      for (int start = 0; start < ownLayout.lineLength(); start += 4 * ownLayout.run()) {
        List<Value> x = own.get(ownLayout.tiles().indexOf(new Fragment.Tile(tile.line(), start)));
        List<Value> y =
            other.get(
                across.factor.fragment.tiles().indexOf(new Fragment.Tile(tile.start(), start)));
        for (int term = 0; term < x.size(); term++) {
          sum = multiplyAdd(x.get(term), y.get(term), sum);
        }
      }
      builder.set(sums.get(2 * i + place), sum);
    }
  }

  /**
   * The elements of each register of another lane. Single bits, halves and the bytes of a native
   * dot product stay together in their word.
   */
  private List<List<Value>> registersOf(Source from) {
    Factor factor = from.factor;
    Value source = from.lane;
    MatrixElement element = factor.fragment.element();
    List<List<Value>> registers = new ArrayList<>();
    for (int i = 0, word = requireNonNull(firstWords.get(factor));
        i < factor.fragment.registers();
        i++) {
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
