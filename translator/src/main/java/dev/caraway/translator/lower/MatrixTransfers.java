package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Fragment;
import dev.caraway.translator.ir.MatrixElement;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Moves matrices between memory and a warp's registers. */
final class MatrixTransfers {
  private static final int LOOK_BACK = 10_000;

  private final Builder builder;
  private final Fragment fragment;
  private final Addresses matrix;

  /** Whether the elements of a line are neighbours in memory. */
  private final boolean contiguous;

  private final Value stride;
  private final Value lane;

  private MatrixTransfers(Site site, Fragment fragment, Operand address) {
    this.builder = site.builder();
    this.fragment = fragment;
    matrix = Addresses.of(site, address);
    contiguous = site.has("row") == fragment.linesAreRows();
    Value elements =
        site.operandCount() == 3
            ? site.read(2, PtxType.U32)
            : builder.i32(contiguous ? fragment.lineLength() : fragment.lines());
    stride = builder.resize(elements, matrix.value().type(), false);
    lane = builder.lane();
  }

  static void load(Site site) {
    Fragment.Shape shape = MatrixOperands.shape(site);
    MatrixElement element = MatrixOperands.elements(site).get(0);
    Fragment fragment =
        site.has("a")
            ? Fragment.a(shape, element)
            : site.has("b") ? Fragment.b(shape, element) : Fragment.accumulator(shape, element);
    MatrixTransfers transfers = new MatrixTransfers(site, fragment, site.operand(1));
    // Programs load what other lanes have just put in shared memory, with no sync of their own.
    if (transfers.matrix.space() != Space.Cuda.GLOBAL && mayHaveStored(site.builder())) {
      joinWarp(site.builder(), List.of());
    }
    List<Value> registers =
        IntStream.range(0, fragment.registers()).mapToObj(transfers::loadRegister).toList();
    int count = site.has("c") ? registers.size() : fragment.paddedRegisters();
    MatrixOperands.write(
        site,
        element,
        IntStream.range(0, count).mapToObj(i -> registers.get(i % registers.size())).toList());
  }

  /** Whether a store may have run since the warp last met. It looks back only so far. */
  private static boolean mayHaveStored(Builder builder) {
    List<Value> code = builder.block().instructions();
    for (int i = code.size() - 1; i >= Math.max(0, code.size() - LOOK_BACK); i--) {
      Value value = code.get(i);
      if (value.op() == Op.SYNC) {
        return value.detail() == Detail.Sync.WARP
            ? !value.operand(0).isConstant(-1)
            : value.detail() != Detail.Sync.BARRIER;
      } else if (value.op() == Op.STORE || value.op() == Op.ATOMIC) {
        return true;
      }
    }
    return true;
  }

  static void store(Site site) {
    MatrixElement element = MatrixOperands.elements(site).get(0);
    Fragment fragment = Fragment.accumulator(MatrixOperands.shape(site), element);
    MatrixTransfers transfers = new MatrixTransfers(site, fragment, site.operand(0));
    List<Value> registers = MatrixOperands.read(site, 1, element, fragment.registers());
    joinWarp(site.builder(), List.of());
    for (int i = 0; i < registers.size(); i++) {
      transfers.storeRegister(i, registers.get(i));
    }
    // On the hardware the whole warp stores at once, and programs read the matrix straight away.
    joinWarp(site.builder(), List.of());
  }

  private Value loadRegister(int register) {
    MatrixElement element = fragment.element();
    int first = register * element.perRegister();
    if (contiguous || element.perRegister() == 1) {
      return builder.load(
          matrix.space(), Site.typeOf(MatrixOperands.registerType(element)), addressOf(first));
    }
    Value word = builder.i32(0);
    for (int i = 0; i < element.perRegister(); i++) {
      Value part = builder.load(matrix.space(), Type.integer(element.bits()), addressOf(first + i));
      word =
          builder.op(
              Op.OR,
              word,
              builder.op(Op.SHL, builder.resize(part, Type.I32, false), (long) i * element.bits()));
    }
    return word;
  }

  private void storeRegister(int register, Value value) {
    MatrixElement element = fragment.element();
    int parts = contiguous ? 1 : element.perRegister();
    for (int i = 0; i < parts; i++) {
      Value part =
          parts == 1
              ? value
              : builder.resize(
                  builder.op(Op.SHR_U, value, (long) i * element.bits()),
                  Type.integer(element.bits()),
                  false);
      builder.store(matrix.space(), addressOf(register * element.perRegister() + i), part);
    }
  }

  /** The address of one of this lane's elements. */
  private Value addressOf(int index) {
    Fragment.Tile tile = fragment.tiles().get(index / fragment.run());
    Value line = builder.op(Op.ADD, builder.op(Op.SHR_U, lane, 2), tile.line());
    Value place =
        builder.op(
            Op.ADD,
            builder.op(Op.MUL, builder.op(Op.AND, lane, 3), fragment.run()),
            (long) tile.start() + index % fragment.run());
    Value major = builder.resize(contiguous ? line : place, stride.type(), false);
    Value minor = builder.resize(contiguous ? place : line, stride.type(), false);
    Value elements = builder.op(Op.ADD, builder.op(Op.MUL, major, stride), minor);
    int shift = Integer.numberOfTrailingZeros(fragment.element().bits()) - 3;
    return builder.op(
        Op.ADD,
        matrix.value(),
        builder.op(shift < 0 ? Op.SHR_U : Op.SHL, elements, Math.abs(shift)));
  }

  /** {@code ldmatrix}: lanes {@code 8i} to {@code 8i + 7} give the addresses of matrix i's rows. */
  static void loadRows(Site site) {
    Builder builder = site.builder();
    Addresses address = Addresses.of(site, site.operand(1));
    if (address.space() != Space.Cuda.SHARED && address.space() != Space.Cuda.GENERIC) {
      throw site.malformed("can only read shared memory");
    }
    // The low half of a generic pointer into shared memory is its offset there.
    joinWarp(builder, List.of(builder.low(address.value())));
    Value lane = builder.lane();
    Value quad = builder.op(Op.SHR_U, lane, 2);
    Value pair = builder.op(Op.SHL, builder.op(Op.AND, lane, 3), 1);
    List<Value> registers = new ArrayList<>();
    int count = Integer.parseInt(site.choice("x1", "x2", "x4").substring(1));
    for (int firstRow = 0; firstRow < 8 * count; firstRow += 8) {
      registers.add(
          site.has("trans")
              ? Lanes.join(
                  builder,
                  List.of(
                      loadFromRow(builder, Type.I16, builder.op(Op.ADD, pair, firstRow), quad),
                      loadFromRow(
                          builder, Type.I16, builder.op(Op.ADD, pair, firstRow + 1L), quad)))
              : loadFromRow(builder, Type.I32, builder.op(Op.ADD, quad, firstRow), pair));
    }
    MatrixOperands.write(site, MatrixElement.F16, registers);
  }

  private static Value loadFromRow(Builder builder, Type type, Value row, Value column) {
    Value start = builder.peek(row, builder.i32(0));
    return builder.load(
        Space.Cuda.SHARED, type, builder.op(Op.ADD, start, builder.op(Op.SHL, column, 1)));
  }

  /** {@code movmatrix}. */
  static void transpose(Site site) {
    Builder builder = site.builder();
    joinWarp(builder, List.of(site.read(1, PtxType.B32)));
    Value lane = builder.lane();
    Value source =
        builder.op(
            Op.OR,
            builder.op(Op.SHL, builder.op(Op.AND, lane, 3), 3),
            builder.op(Op.SHR_U, lane, 3));
    Value shift = builder.op(Op.SHL, builder.op(Op.AND, lane, 4), 2);
    List<Value> halves =
        Stream.of(source, builder.op(Op.ADD, source, 4))
            .map(
                from ->
                    builder.resize(
                        builder.op(Op.SHR_U, builder.peek(from, builder.i32(0)), shift),
                        Type.I16,
                        false))
            .toList();
    site.write(0, PtxType.B32, Lanes.join(builder, halves));
  }

  private static void joinWarp(Builder builder, List<Value> words) {
    builder.share(builder.i32(-1), words);
  }
}
