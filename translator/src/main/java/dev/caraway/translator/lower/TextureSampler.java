package dev.caraway.translator.lower;

import dev.caraway.translator.Target;
import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples a texture at a point, and gives the bits of four channels. The arithmetic is in {@code
 * opencl/texture.cl}.
 *
 * @param offsets in texels
 */
record TextureSampler(TexturePlace place, List<Value> offsets) {
  private static final int WHOLE = 1 << TextureDescriptor.FRACTION_BITS;

  /**
   * For I32 coordinates, which are neither scaled nor filtered, and read zero outside. A layer is
   * clamped.
   */
  List<Value> fetch(TextureLevel level) {
    Builder builder = builder();
    List<Value> given =
        IntStream.range(0, offsets.size())
            .mapToObj(axis -> builder.op(Op.ADD, place.coordinates().get(axis), offsets.get(axis)))
            .toList();
    Value layer = place.layer();
    List<Value> wanted =
        layer == null
            ? given
            : place.inSlice(
                given, builder.op(Op.MIN_U, layer, builder.op(Op.SUB, level.extent(2), 1)));
    List<Value> indices = new ArrayList<>();
    for (int axis = 0; axis < wanted.size(); axis++) {
      Value inside = builder.op(Op.LT_U, wanted.get(axis), level.extent(axis));
      indices.add(builder.select(inside, wanted.get(axis), builder.i32(-1)));
    }
    return level.texel(indices, false).stream()
        .map(bits -> result(bits, builder.bool(false)))
        .toList();
  }

  /**
   * For F32 coordinates, where the fetch names no level of detail.
   *
   * @param floats whether the program takes the channels as floats
   */
  List<Value> sample(Target target, boolean floats) {
    Builder builder = builder();
    Texture texture = place.texture();
    if (place.cube()
        || place.layer() != null
        || offsets.size() == 1
        || !offsets.stream().allMatch(offset -> offset.isConstant(0))) {
      return sample(texture.leastDetail());
    }
    List<Variable> channels = variables(builder.i32(0));
    Block end = builder.graph().newBlock();
    Consumer<List<Value>> finish =
        texel -> {
          IntStream.range(0, texel.size()).forEach(i -> builder.set(channels.get(i), texel.get(i)));
          builder.jump(end);
        };
    if (target.has(Target.Extension.EXACT_IMAGES)) {
      new ImageFetch(builder, texture.handle(), place.coordinates(), floats).attempt(finish);
    }
    new InnerFetch(texture, place.coordinates()).attempt(bits -> finish.accept(List.of(bits)));
    finish.accept(sample(texture.leastDetail()));
    builder.moveTo(end);
    return channels.stream().map(builder::get).toList();
  }

  /** For F32 coordinates. A level of detail with a fraction blends two levels. */
  List<Value> sample(Value detail) {
    Builder builder = builder();
    Texture texture = place.texture();
    if (offsets.size() == 1 && place.layer() == null) {
      // The hardware samples one row at y = 0, where a filter blends in the border above it.
      List<Value> point = List.of(place.coordinates().get(0), builder.f32(0));
      return new TextureSampler(
              new TexturePlace(texture, null, point, false),
              List.of(offsets.get(0), builder.i32(0)))
          .sample(detail);
    }
    Value linear = texture.has(TextureDescriptor.SAMPLER_LINEAR);
    // A face's coordinates are normalized.
    Value sampler =
        builder.op(
            Op.OR, texture.sampler(), place.cube() ? TextureDescriptor.SAMPLER_NORMALIZED : 0);
    Value twoLevels = builder.op(Op.NE, builder.op(Op.AND, detail, WHOLE - 1), 0);
    Value filtered = builder.op(Op.OR, linear, twoLevels);
    List<Variable> last = variables(builder.i32(0));
    List<List<Variable>> sums = List.of(variables(builder.f32(0)), variables(builder.f32(0)));
    forEachLevel(
        detail,
        (level, share) -> {
          TextureFootprint footprint = new TextureFootprint(place, offsets, level, sampler);
          builder.times(
              builder.select(linear, builder.i32(footprint.corners()), builder.i32(1)),
              corner -> {
                List<Value> texel = footprint.texel(corner);
                for (int i = 0; i < Texture.CHANNELS; i++) {
                  builder.set(last.get(i), texel.get(i));
                }
                builder.when(
                    filtered,
                    () ->
                        blend(
                            sums,
                            texel,
                            builder.select(linear, footprint.weight(corner, share), share)));
              });
        });
    List<Value> channels = new ArrayList<>();
    for (int i = 0; i < Texture.CHANNELS; i++) {
      Value blended =
          builder.op(Op.FADD, builder.get(sums.get(0).get(i)), builder.get(sums.get(1).get(i)));
      channels.add(
          result(
              builder.select(filtered, builder.bits(blended), builder.get(last.get(i))), filtered));
    }
    return channels;
  }

  /**
   * Builds a loop over the one or two levels, with each one's share of 256. The first is loaded
   * ahead of it, so that a driver can keep it from one fetch to the next.
   */
  private void forEachLevel(Value detail, BiConsumer<TextureLevel, Value> body) {
    Builder builder = builder();
    Texture texture = place.texture();
    Value number = builder.op(Op.SHR_U, detail, TextureDescriptor.FRACTION_BITS);
    Variable rest = builder.variable(builder.op(Op.AND, detail, WHOLE - 1));
    Variable share = builder.variable(builder.op(Op.SUB, builder.i32(WHOLE), builder.get(rest)));
    List<Variable> words = texture.levelWords(number).stream().map(builder::variable).toList();
    Block start = builder.graph().newBlock();
    Block end = builder.graph().newBlock();
    builder.jump(start);
    builder.moveTo(start);
    body.accept(
        TextureLevel.of(texture, words.stream().map(builder::get).toList()), builder.get(share));
    builder.jumpIf(builder.op(Op.EQ, builder.get(rest), 0), end);
    builder.set(share, builder.get(rest));
    builder.set(rest, builder.i32(0));
    List<Value> next = texture.levelWords(builder.op(Op.ADD, number, 1));
    for (int i = 0; i < words.size(); i++) {
      builder.set(words.get(i), next.get(i));
    }
    builder.jump(start);
    builder.moveTo(end);
  }

  /** One channel of the four texels that a linear filter would blend, in {@code tld4}'s order. */
  List<Value> gather(int channel) {
    Builder builder = builder();
    Texture texture = place.texture();
    int forced =
        TextureDescriptor.SAMPLER_LINEAR
            | (place.cube() ? TextureDescriptor.SAMPLER_NORMALIZED : 0);
    TextureFootprint footprint =
        new TextureFootprint(
            place, offsets, texture.firstLevel(), builder.op(Op.OR, texture.sampler(), forced));
    return Stream.of(2, 3, 1, 0)
        .map(
            corner ->
                result(footprint.texel(builder.i32(corner)).get(channel), builder.bool(false)))
        .toList();
  }

  private void blend(List<List<Variable>> sums, List<Value> texel, Value weight) {
    Builder builder = builder();
    for (int half = 0; half < sums.size(); half++) {
      for (int i = 0; i < Texture.CHANNELS; i++) {
        Variable sum = sums.get(half).get(i);
        builder.set(
            sum,
            builder.call(
                "texture_blend",
                Type.F32,
                builder.get(sum),
                texel.get(i),
                weight,
                builder.i32(half)));
      }
    }
  }

  private Value result(Value bits, Value filtered) {
    Value flag = builder().resize(filtered, Type.I32, false);
    return builder().call("texture_result", Type.I32, bits, place.texture().format(), flag);
  }

  private List<Variable> variables(Value initial) {
    return IntStream.range(0, Texture.CHANNELS).mapToObj(i -> builder().variable(initial)).toList();
  }

  private Builder builder() {
    return place.texture().builder();
  }
}
