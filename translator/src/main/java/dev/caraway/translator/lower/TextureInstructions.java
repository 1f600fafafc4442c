package dev.caraway.translator.lower;

import dev.caraway.translator.abi.Fault;
import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Rounding;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ptx.Operand;
import dev.caraway.translator.ptx.PtxType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Texture reads. */
final class TextureInstructions {

  private TextureInstructions() {}

  static void addTo(InstructionTable table) {
    for (String result : List.of(" v4 u32|s32|f32|f16 ", " v2 f16x2 ")) {
      String flat = " 1d|2d|3d|a1d|a2d" + result + "s32|f32";
      String cube = " cube|acube" + result + "f32";
      for (String form : List.of(flat, cube)) {
        table.add("tex base?" + form, 2, 4, site -> sample(site, 2));
        table.add("tex level" + form, 3, 5, site -> sample(site, 3));
      }
      table.add(
          "tex grad 1d|2d|3d|a1d|a2d|cube|acube" + result + "f32", 4, 6, site -> sample(site, 4));
    }
    table.add(
        "tld4 r|g|b|a 2d|a2d|cube|acube v4 u32|s32|f32 f32", 2, 4, TextureInstructions::gather);
  }

  private static void sample(Site site, int requiredOperands) {
    List<Value> channels = channels(site, sampler(site, requiredOperands));
    Builder builder = site.builder();
    if (site.type() == PtxType.F16 || site.type() == PtxType.F16X2) {
      List<Value> floats = channels.stream().map(bits -> builder.bitcast(bits, Type.F32)).toList();
      write(
          site,
          site.type() == PtxType.F16X2
              ? Lanes.pairsOfHalves(Floats.of(site, PtxType.F16), floats)
              : floats.stream()
                  .map(value -> Floats.of(site).narrow(value, Rounding.NEAREST))
                  .toList());
    } else {
      write(site, channels);
    }
  }

  private static List<Value> channels(Site site, TextureSampler sampler) {
    Texture texture = sampler.place().texture();
    if (site.type(1) == PtxType.S32) {
      return sampler.fetch(
          site.has("level")
              ? texture.levelOrEmpty(site.read(2, PtxType.S32))
              : texture.firstLevel());
    } else if (site.has("level")) {
      Value asked = site.builder().call("mip_explicit", Type.I32, site.read(2, PtxType.F32));
      return sampler.sample(texture.detail(asked));
    }
    return site.has("grad")
        ? sampler.sample(texture.detail(detailOfGradients(site, sampler.place())))
        : sampler.sample(site.target(), site.type() != PtxType.U32 && site.type() != PtxType.S32);
  }

  private static Value detailOfGradients(Site site, TexturePlace place) {
    Builder builder = site.builder();
    builder.failIf(
        place.texture().has(TextureDescriptor.SAMPLER_ANISOTROPIC),
        Fault.Kind.TRAP,
        "anisotropic filtering is not supported: a fetch with gradients needs a maxAnisotropy of 1",
        builder.i64(0));
    TextureLevel level = place.texture().firstLevel();
    List<Value> inTexels = new ArrayList<>();
    for (int operand : List.of(2, 3)) {
      List<Value> gradient = asMeasured(place, place.vector(site, operand, PtxType.F32));
      for (int axis = 0; axis < 3; axis++) {
        inTexels.add(
            axis < gradient.size()
                ? builder.call("mip_texels", Type.F32, gradient.get(axis), level.extent(axis))
                : builder.f32(0));
      }
    }
    return builder.call("mip_of_gradients", Type.I32, inTexels.toArray(Value[]::new));
  }

  /** With three coordinates, a gradient is the way to the point that it leads to. */
  private static List<Value> asMeasured(TexturePlace place, List<Value> gradient) {
    if (gradient.size() < 3) {
      return gradient;
    }
    Builder builder = place.texture().builder();
    List<Value> point = place.coordinates();
    List<Value> moved = each(3, axis -> builder.op(Op.FADD, point.get(axis), gradient.get(axis)));
    List<Value> from = place.cube() ? CubeFace.of(place).project(point) : point;
    List<Value> to = place.cube() ? CubeFace.of(place).project(moved) : moved;
    return each(
        from.size(),
        axis -> builder.call("mip_difference", Type.F32, from.get(axis), to.get(axis)));
  }

  private static List<Value> each(int axes, IntFunction<Value> value) {
    return IntStream.range(0, axes).mapToObj(value).toList();
  }

  private static void gather(Site site) {
    write(site, sampler(site, 2).gather("rgba".indexOf(site.choice("r", "g", "b", "a"))));
  }

  /** The required operands may be followed by offsets, and by a depth to compare with. */
  private static TextureSampler sampler(Site site, int required) {
    int optional = site.operandCount() - required;
    if (optional == 2 || (optional == 1 && isFloat(site.operand(required)))) {
      throw site.unsupported("with a depth comparison");
    }
    TexturePlace place = TexturePlace.of(site, 1, site.type(1));
    if (optional == 1 && place.cube()) {
      throw site.malformed("cannot take offsets");
    }
    return new TextureSampler(
        place,
        optional == 1
            ? place.vector(site, required, PtxType.S32)
            : Collections.nCopies(place.coordinates().size(), site.builder().i32(0)));
  }

  private static boolean isFloat(Operand operand) {
    return operand instanceof Operand.FloatLiteral
        || (operand instanceof Operand.Register register
            && register.variable().type() == PtxType.F32);
  }

  /** The optional predicate says that the texels are resident, as all of ours are. */
  private static void write(Site site, List<Value> values) {
    Operand destination = site.operand(0);
    if (destination instanceof Operand.Pair pair) {
      site.write(pair.second(), PtxType.PRED, site.builder().bool(true));
      destination = pair.first();
    }
    List<Operand> registers = site.elements(destination, values.size());
    for (int i = 0; i < values.size(); i++) {
      site.write(registers.get(i), site.type(), values.get(i));
    }
  }
}
