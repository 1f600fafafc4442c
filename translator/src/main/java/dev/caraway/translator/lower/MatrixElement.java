package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.PtxType;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The element types of the matrix instructions. */
enum MatrixElement {
  F16(16),
  BF16(16),
  TF32(32),
  F32(32),
  F64(64),
  S32(32),
  S8(8),
  U8(8),
  S4(4),
  U4(4),
  B1(1);

  private static final int TF32_BITS = 0xFFFFE000;

  private final int bits;

  MatrixElement(int bits) {
    this.bits = bits;
  }

  /** The types that an instruction names, in order. */
  static List<MatrixElement> of(Site site) {
    return site.instruction().modifiers().stream()
        .flatMap(
            modifier ->
                Stream.of(values()).filter(element -> element.name().equalsIgnoreCase(modifier)))
        .toList();
  }

  int bits() {
    return bits;
  }

  int perRegister() {
    return Math.max(1, 32 / bits);
  }

  PtxType registerType() {
    return this == F64 ? PtxType.B64 : PtxType.B32;
  }

  /** One element of a register, as the type that it is multiplied in: F32, F64 or I32. */
  Value unpack(Site site, Value register, int index) {
    Builder builder = site.builder();
    return switch (this) {
      case F16, BF16 ->
          Floats.of(site, this == F16 ? PtxType.F16 : PtxType.BF16)
              .widen(builder.resize(builder.op(Op.SHR_U, register, 16L * index), Type.I16, false));
      case TF32 -> builder.bitcast(builder.op(Op.AND, register, TF32_BITS), Type.F32);
      case F32 -> builder.bitcast(register, Type.F32);
      case F64 -> builder.bitcast(register, Type.F64);
      case S32 -> register;
      case S8, U8, S4, U4, B1 ->
          Integers.field(builder, register, bits * index, bits, this == S8 || this == S4);
    };
  }

  /** The registers that hold a sum's elements. */
  List<Value> pack(Site site, List<Value> elements) {
    Builder builder = site.builder();
    if (this != F16) {
      return elements.stream().map(builder::bits).toList();
    }
    Floats halves = Floats.of(site, PtxType.F16);
    List<Value> narrow =
        elements.stream().map(element -> halves.narrow(element, Rounding.NEAREST)).toList();
    return IntStream.range(0, narrow.size() / 2)
        .mapToObj(i -> Lanes.join(builder, narrow.subList(2 * i, 2 * i + 2)))
        .toList();
  }
}
