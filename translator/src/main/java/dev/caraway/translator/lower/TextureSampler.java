package dev.caraway.translator.lower;

import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples a texture at a point. The arithmetic is in {@code opencl/texture.cl}.
 *
 * @param coordinates F32, or I32 indices that are neither scaled nor filtered, and read zero
 *     outside
 * @param offsets in texels
 */
record TextureSampler(Texture texture, List<Value> coordinates, List<Value> offsets) {
  private static final int FRACTION_BITS = 8;

  /** The bits of the four channels. */
  List<Value> sample() {
    Builder builder = texture.builder();
    if (coordinates.get(0).type() == Type.I32) {
      Value border = builder.i32(TextureDescriptor.SAMPLER_ALL_BORDERS);
      List<Value> texel =
          texture.texel(forEachAxis(axis -> index(axis, coordinates.get(axis), border)));
      return texel.stream().map(bits -> result(bits, builder.bool(false))).toList();
    }
    if (coordinates.size() == 1) {
      // The hardware samples one row at y = 0, where a filter blends in the border above it.
      return new TextureSampler(
              texture,
              List.of(coordinates.get(0), builder.f32(0)),
              List.of(offsets.get(0), builder.i32(0)))
          .sample();
    }
    Value linear = texture.has(TextureDescriptor.SAMPLER_LINEAR);
    List<Value> positions = positions(texture.sampler());
    List<Variable> last = variables(builder.i32(0));
    List<List<Variable>> sums = List.of(variables(builder.f32(0)), variables(builder.f32(0)));
    builder.times(
        builder.select(linear, builder.i32(1L << coordinates.size()), builder.i32(1)),
        corner -> {
          List<Value> texel = corner(positions, corner);
          Value weight =
              builder.call(
                  "texture_weight",
                  Type.I32,
                  fraction(positions, 0),
                  fraction(positions, 1),
                  fraction(positions, 2),
                  corner);
          for (int i = 0; i < Texture.CHANNELS; i++) {
            builder.set(last.get(i), texel.get(i));
            for (int half = 0; half < sums.size(); half++) {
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
        });
    List<Value> channels = new ArrayList<>();
    for (int i = 0; i < Texture.CHANNELS; i++) {
      Value blended =
          builder.op(Op.FADD, builder.get(sums.get(0).get(i)), builder.get(sums.get(1).get(i)));
      channels.add(
          result(builder.select(linear, builder.bits(blended), builder.get(last.get(i))), linear));
    }
    return channels;
  }

  private Value result(Value bits, Value filtered) {
    Builder builder = texture.builder();
    return builder.call(
        "texture_result",
        Type.I32,
        bits,
        texture.format(),
        builder.resize(filtered, Type.I32, false));
  }

  /** One channel of the four texels that a linear filter would blend, in {@code tld4}'s order. */
  List<Value> gather(int channel) {
    Builder builder = texture.builder();
    List<Value> positions =
        positions(builder.op(Op.OR, texture.sampler(), TextureDescriptor.SAMPLER_LINEAR));
    return Stream.of(2, 3, 1, 0)
        .map(
            corner ->
                result(corner(positions, builder.i32(corner)).get(channel), builder.bool(false)))
        .toList();
  }

  private List<Variable> variables(Value initial) {
    Builder builder = texture.builder();
    return IntStream.range(0, Texture.CHANNELS).mapToObj(i -> builder.variable(initial)).toList();
  }

  /** Fixed-point texel coordinates. */
  private List<Value> positions(Value sampler) {
    Builder builder = texture.builder();
    return forEachAxis(
        axis ->
            builder.call(
                "texture_position",
                Type.I32,
                coordinates.get(axis),
                texture.extent(axis),
                sampler,
                builder.i32(axis)));
  }

  private Value fraction(List<Value> positions, int axis) {
    Builder builder = texture.builder();
    return axis < positions.size()
        ? builder.call(
            "texture_fraction",
            Type.I32,
            positions.get(axis),
            offsets.get(axis),
            texture.extent(axis),
            texture.sampler(),
            builder.i32(axis))
        : builder.i32(0);
  }

  /** The texel at the positions, or the next one on each axis whose bit is set in the corner. */
  private List<Value> corner(List<Value> positions, Value corner) {
    Builder builder = texture.builder();
    return texture.texel(
        forEachAxis(
            axis ->
                index(
                    axis,
                    builder.op(
                        Op.ADD,
                        builder.op(Op.SHR_S, positions.get(axis), FRACTION_BITS),
                        builder.op(Op.AND, builder.op(Op.SHR_U, corner, axis), 1)),
                    texture.sampler())));
  }

  private Value index(int axis, Value unbounded, Value sampler) {
    Builder builder = texture.builder();
    return builder.call(
        "texture_index",
        Type.I32,
        builder.op(Op.ADD, unbounded, offsets.get(axis)),
        texture.extent(axis),
        sampler,
        builder.i32(axis));
  }

  private List<Value> forEachAxis(IntFunction<Value> value) {
    return IntStream.range(0, coordinates.size()).mapToObj(value).toList();
  }
}
