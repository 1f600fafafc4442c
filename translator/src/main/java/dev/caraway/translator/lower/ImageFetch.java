package dev.caraway.translator.lower;

import dev.caraway.translator.abi.TextureDescriptor;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The way through a fetch for when the host has put the texture in one of the device's images.
 *
 * @param floats whether the program takes the channels as floats
 */
public record ImageFetch(Builder builder, Value handle, List<Value> coordinates, boolean floats) {
  /**
   * A call with a texture object and a number of axes. It stands for the argument with the image's
   * format, until it is known whether the object is a parameter.
   */
  public static final String FORMAT = "image_format";

  /** Builds code that gives {@code done} the channels' bits, or else goes on. */
  void attempt(Consumer<List<Value>> done) {
    Value format = builder.call(FORMAT, Type.I32, handle, builder.i32(coordinates.size()));
    long wanted =
        floats ? TextureDescriptor.FORMAT_FLOAT | TextureDescriptor.FORMAT_NORMALIZED : -1;
    builder.when(
        builder.op(Op.NE, builder.op(Op.AND, format, wanted), 0),
        () -> {
          List<Value> operands = new ArrayList<>(List.of(format));
          operands.addAll(coordinates);
          List<Value> texel =
              builder.tuple(
                  Op.CALL,
                  Collections.nCopies(Texture.CHANNELS, Type.I32),
                  operands,
                  new Detail.Callee(floats ? "IMAGE_FLOATS" : "IMAGE_TEXEL"));
          done.accept(
              IntStream.range(0, Texture.CHANNELS)
                  .mapToObj(channel -> orZero(texel.get(channel), channel, format))
                  .toList());
        });
  }

  /** OpenCL gives 1 for an alpha that the image lacks. */
  private Value orZero(Value bits, int channel, Value format) {
    Value least = builder.i32(Texture.CHANNELS << TextureDescriptor.FORMAT_CHANNELS_SHIFT);
    return channel < Texture.CHANNELS - 1
        ? bits
        : builder.select(builder.op(Op.LE_U, least, format), bits, builder.i32(0));
  }
}
