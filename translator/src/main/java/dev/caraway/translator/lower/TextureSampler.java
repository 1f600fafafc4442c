package dev.caraway.translator.lower;

import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Samples a texture at a point. The arithmetic is in {@code opencl/texture.cl}.
 *
 * @param coordinates F32, or I32 indices that are neither scaled nor filtered
 * @param offsets in texels
 */
record TextureSampler(Texture texture, List<Value> coordinates, List<Value> offsets) {
  private static final int FRACTION_BITS = 8;

  /** The bits of the four channels. */
  List<Value> sample() {
    Builder builder = texture.builder();
    if (coordinates.get(0).type() == Type.I32) {
      return texture.texel(forEachAxis(axis -> index(axis, coordinates.get(axis))));
    }
    Value linear = texture.has(TextureDescriptor.SAMPLER_LINEAR);
    List<Value> positions = positions(texture.sampler());
    List<Variable> sums = variables();
    builder.times(
        builder.select(linear, builder.i32(1L << coordinates.size()), builder.i32(1)),
        corner -> {
          List<Value> texel = corner(positions, corner);
          Value weight =
              builder.call(
                  "texture_weight",
                  Type.I32,
                  along(positions, 0),
                  along(positions, 1),
                  along(positions, 2),
                  corner);
          for (int i = 0; i < Texture.CHANNELS; i++) {
            Value blended =
                builder.call(
                    "texture_blend", Type.I32, builder.get(sums.get(i)), texel.get(i), weight);
            builder.set(sums.get(i), builder.select(linear, blended, texel.get(i)));
          }
        });
    return sums.stream().map(builder::get).toList();
  }

  /** One channel of the four texels that a linear filter would blend, in {@code tld4}'s order. */
  List<Value> gather(int channel) {
    Builder builder = texture.builder();
    List<Value> positions =
        positions(builder.op(Op.OR, texture.sampler(), TextureDescriptor.SAMPLER_LINEAR));
    return Stream.of(2, 3, 1, 0)
        .map(corner -> corner(positions, builder.i32(corner)).get(channel))
        .toList();
  }

  private List<Variable> variables() {
    Builder builder = texture.builder();
    return IntStream.range(0, Texture.CHANNELS)
        .mapToObj(i -> builder.variable(builder.i32(0)))
        .toList();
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

  private Value along(List<Value> positions, int axis) {
    return axis < positions.size() ? positions.get(axis) : texture.builder().i32(0);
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
                        builder.op(Op.AND, builder.op(Op.SHR_U, corner, axis), 1)))));
  }

  private Value index(int axis, Value unbounded) {
    Builder builder = texture.builder();
    return builder.call(
        "texture_index",
        Type.I32,
        builder.op(Op.ADD, unbounded, offsets.get(axis)),
        texture.extent(axis),
        texture.sampler(),
        builder.i32(axis));
  }

  private List<Value> forEachAxis(IntFunction<Value> value) {
    return IntStream.range(0, coordinates.size()).mapToObj(value).toList();
  }
}
