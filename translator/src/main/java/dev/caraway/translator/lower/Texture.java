package dev.caraway.translator.lower;

import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A {@link TextureDescriptor} as a kernel sees it: its words, and the texels that they lead to. */
record Texture(Builder builder, List<Value> words) {
  static final int CHANNELS = 4;

  static Texture load(Builder builder, Value handle) {
    Detail.Access access =
        new Detail.Access(Space.Cuda.GLOBAL, Type.I32, 4, Detail.Ordering.READ_ONLY, null);
    List<Value> words = new ArrayList<>(builder.load(access, handle));
    words.addAll(builder.load(access, builder.op(Op.ADD, handle, access.bytes())));
    return new Texture(builder, words);
  }

  Value extent(int axis) {
    return words.get(TextureDescriptor.WIDTH + axis);
  }

  Value format() {
    return words.get(TextureDescriptor.FORMAT);
  }

  Value sampler() {
    return words.get(TextureDescriptor.SAMPLER);
  }

  Value has(int samplerFlag) {
    return builder.op(Op.NE, builder.op(Op.AND, sampler(), samplerFlag), 0);
  }

  /** The bits of a texel's channels. A negative index on any axis lies in the border. */
  List<Value> texel(List<Value> indices) {
    List<Variable> raw =
        IntStream.range(0, CHANNELS).mapToObj(i -> builder.variable(builder.i32(0))).toList();
    Value signs = indices.stream().reduce((a, b) -> builder.op(Op.OR, a, b)).orElseThrow();
    builder.when(builder.op(Op.LE_S, builder.i32(0), signs), () -> loadTexel(indices, raw));
    return IntStream.range(0, CHANNELS)
        .mapToObj(
            channel ->
                builder.call(
                    "texture_channel",
                    Type.I32,
                    builder.get(raw.get(0)),
                    builder.get(raw.get(channel / 2)),
                    builder.get(raw.get(channel)),
                    format(),
                    builder.i32(channel)))
        .toList();
  }

  private void loadTexel(List<Value> indices, List<Variable> raw) {
    Value bytes =
        builder.op(
            Op.SHL,
            builder.op(Op.SHR_U, format(), TextureDescriptor.FORMAT_CHANNELS_SHIFT),
            builder.op(Op.AND, format(), 3));
    Value address = addressOf(indices, bytes);
    builder.choose(
        builder.op(Op.LT_U, bytes, 4),
        () ->
            builder.choose(
                builder.op(Op.EQ, bytes, 1),
                () -> loadWord(raw, 0, Type.I8, address),
                () -> loadWord(raw, 0, Type.I16, address)),
        () -> {
          loadWord(raw, 0, Type.I32, address);
          builder.when(builder.op(Op.NE, bytes, 4), () -> loadWord(raw, 1, Type.I32, address));
          builder.when(
              builder.op(Op.EQ, bytes, 16),
              () -> List.of(2, 3).forEach(word -> loadWord(raw, word, Type.I32, address)));
        });
  }

  private Value addressOf(List<Value> indices, Value texelBytes) {
    Value offset = product(indices.get(0), texelBytes);
    if (indices.size() > 1) {
      Value row =
          indices.size() == 2
              ? indices.get(1)
              : builder.op(Op.ADD, builder.op(Op.MUL, indices.get(2), extent(1)), indices.get(1));
      offset = builder.op(Op.ADD, offset, product(row, words.get(TextureDescriptor.PITCH)));
    }
    return builder.op(Op.ADD, builder.join(words.get(0), words.get(1)), offset);
  }

  private Value product(Value a, Value b) {
    return builder.op(
        Op.MUL, builder.resize(a, Type.I64, false), builder.resize(b, Type.I64, false));
  }

  private void loadWord(List<Variable> raw, int word, Type type, Value texel) {
    Value loaded = builder.load(Space.Cuda.GLOBAL, type, builder.op(Op.ADD, texel, 4L * word));
    builder.set(raw.get(word), builder.resize(loaded, Type.I32, false));
  }
}
