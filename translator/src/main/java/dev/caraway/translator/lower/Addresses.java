package dev.caraway.translator.lower;

import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;

/** An address operand: an I64 pointer, or an I32 offset in shared or local memory. */
record Addresses(Space.Cuda space, Value value) {
  /** An operand such as {@code [%rd1+8]}, in the space that the instruction names. */
  static Addresses of(Site site, Operand operand) {
    return of(site, operand, spaceOf(site));
  }

  static Addresses of(Site site, Operand operand, Space.Cuda named) {
    if (!(operand instanceof Operand.Address address)) {
      throw site.malformed("needs an address in brackets");
    }
    Builder builder = site.builder();
    Space.Cuda space = named;
    if (address.base() instanceof Operand.Symbol symbol) {
      space = FunctionBody.of(site).frame().spaceOf(symbol.variable());
      if (named != Space.Cuda.GENERIC && named != space) {
        throw site.malformed(
            "cannot reach " + symbol.variable().name() + ", which is in another state space");
      }
    }
    return new Addresses(
        space, builder.op(Op.ADD, read(site, address.base(), space), address.offset()));
  }

  /** A register, symbol or constant as an address of a space. */
  static Value read(Site site, Operand operand, Space.Cuda space) {
    boolean narrow =
        operand instanceof Operand.Register register && register.variable().type().bits() < 64;
    Value value = site.read(operand, narrow ? PtxType.U32 : PtxType.U64);
    return site.builder().resize(value, space.addressType(), false);
  }

  static Space.Cuda spaceOf(Site site) {
    return switch (site.choice(
        "",
        "global",
        "const",
        "shared",
        "shared::cta",
        "local",
        "param",
        "param::entry",
        "param::func")) {
      case "global", "const", "param::entry" -> Space.Cuda.GLOBAL;
      case "shared", "shared::cta" -> Space.Cuda.SHARED;
      case "local", "param::func" -> Space.Cuda.LOCAL;
      case "param" ->
          FunctionBody.of(site).function().kernel() ? Space.Cuda.GLOBAL : Space.Cuda.LOCAL;
      default -> Space.Cuda.GENERIC;
    };
  }
}
