package dev.caraway.translator.lower;

import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The quick way through the commonest fetches: those of one float from a plain texture, away from
 * its edges. Address modes, borders and levels do not matter there.
 */
record InnerFetch(Texture texture, List<Value> coordinates) {
  private static final int ONE_FLOAT =
      1 << TextureDescriptor.FORMAT_CHANNELS_SHIFT | TextureDescriptor.FORMAT_FLOAT | 2;

  /** Builds code that gives {@code done} the texel's bits, or else goes on in a new block. */
  void attempt(Consumer<Value> done) {
    Builder builder = texture.builder();
    Block otherwise = builder.graph().newBlock();
    TextureLevel level = texture.firstLevel();
    Value linear = texture.has(TextureDescriptor.SAMPLER_LINEAR);
    Value suits =
        builder.op(
            Op.AND,
            builder.op(Op.EQ, texture.format(), ONE_FLOAT),
            builder.op(Op.EQ, texture.levelCount(), 0));
    suits = builder.op(Op.AND, suits, hasShortOffsets(level));
    List<Value> indices = new ArrayList<>();
    List<Value> fractions =
        new ArrayList<>(List.of(builder.i32(0), builder.i32(0), builder.i32(0)));
    for (int axis = 0; axis < coordinates.size(); axis++) {
      Value extent = level.extent(axis);
      Value position =
          builder.call(
              "texture_inner_position", Type.I32, coordinates.get(axis), extent, texture.sampler());
      Value index = builder.op(Op.SHR_U, position, TextureDescriptor.FRACTION_BITS);
      Value room = builder.call("texture_inner_extent", Type.I32, extent, texture.sampler());
      suits = builder.op(Op.AND, suits, builder.op(Op.LT_U, index, room));
      indices.add(index);
      fractions.set(axis, builder.op(Op.AND, position, (1 << TextureDescriptor.FRACTION_BITS) - 1));
    }
    builder.jumpIf(builder.not(suits), otherwise);
    Value row =
        indices.size() == 2
            ? indices.get(1)
            : builder.op(
                Op.ADD, builder.op(Op.MUL, indices.get(2), level.extent(1)), indices.get(1));
    Value offset =
        builder.op(
            Op.ADD,
            builder.op(Op.MUL, row, level.pitch()),
            builder.op(Op.MUL, indices.get(0), Float.BYTES));
    Value first = corner(level, offset, 0);
    builder.when(builder.not(linear), () -> done.accept(first));

    List<Value> texels = new ArrayList<>(List.of(first));
    IntStream.range(1, 1 << coordinates.size())
        .forEach(corner -> texels.add(corner(level, offset, corner)));
    Value blended = blend(texels, fractions);
    Value anyBits = texels.stream().reduce((a, b) -> builder.op(Op.OR, a, b)).orElseThrow();
    Value trusted = builder.call("texture_blend_is_plain", Type.I32, blended, anyBits);
    builder.when(builder.op(Op.NE, trusted, 0), () -> done.accept(builder.bits(blended)));
    builder.jump(otherwise);
    builder.moveTo(otherwise);
  }

  /** Whether the level ends within 4 GiB, so that offsets need only 32 bits. */
  private Value hasShortOffsets(TextureLevel level) {
    Builder builder = texture.builder();
    Value tooMany = builder.op(Op.MUL_HI_U, level.extent(1), level.extent(2));
    Value rows = builder.op(Op.MUL, level.extent(1), level.extent(2));
    return builder.op(
        Op.EQ, builder.op(Op.OR, tooMany, builder.op(Op.MUL_HI_U, rows, level.pitch())), 0);
  }

  private Value corner(TextureLevel level, Value first, int corner) {
    Builder builder = texture.builder();
    Value slice = builder.op(Op.MUL, level.pitch(), level.extent(1));
    Value offset = (corner & 4) == 0 ? first : builder.op(Op.ADD, first, slice);
    offset = (corner & 2) == 0 ? offset : builder.op(Op.ADD, offset, level.pitch());
    Value left = builder.op(Op.ADD, level.start(), builder.resize(offset, Type.I64, false));
    return builder.load(
        Space.Cuda.GLOBAL, Type.I32, builder.op(Op.ADD, left, (corner & 1L) * Float.BYTES));
  }

  /** As {@code texture_blend}, for texels that are finite and not subnormal. */
  private Value blend(List<Value> texels, List<Value> fractions) {
    Builder builder = texture.builder();
    Value uppers = builder.f32(0);
    Value lowers = builder.f32(0);
    for (int corner = 0; corner < texels.size(); corner++) {
      Value weight =
          builder.call(
              "texture_inner_weight",
              Type.F32,
              fractions.get(0),
              fractions.get(1),
              fractions.get(2),
              builder.i32(corner));
      Value texel = builder.bitcast(texels.get(corner), Type.F32);
      Value upper = builder.call("texture_upper_digits", Type.F32, texel);
      Value lower = builder.op(Op.FSUB, texel, upper);
      // The products are exact, so fusing changes nothing.
      uppers = builder.fusable(Op.FADD, builder.fusable(Op.FMUL, upper, weight), uppers);
      lowers = builder.fusable(Op.FADD, builder.fusable(Op.FMUL, lower, weight), lowers);
    }
    return builder.op(Op.FMUL, builder.op(Op.FADD, uppers, lowers), builder.f32(0x1p-8f));
  }
}
