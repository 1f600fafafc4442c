package dev.caraway.executor.worker;

import static dev.caraway.translator.abi.TextureDescriptor.BORDER_AT;
import static dev.caraway.translator.abi.TextureDescriptor.FORMAT_CHANNELS_SHIFT;
import static dev.caraway.translator.abi.TextureDescriptor.FORMAT_FLOAT;
import static dev.caraway.translator.abi.TextureDescriptor.FORMAT_NORMALIZED;
import static dev.caraway.translator.abi.TextureDescriptor.FORMAT_SIGNED;
import static dev.caraway.translator.abi.TextureDescriptor.LEVELS_AT;
import static dev.caraway.translator.abi.TextureDescriptor.LEVEL_CHOICE_AT;
import static dev.caraway.translator.abi.TextureDescriptor.SAMPLER_AXES_SHIFT;
import static dev.caraway.translator.abi.TextureDescriptor.SAMPLER_LAYERED;
import static dev.caraway.translator.abi.TextureDescriptor.SAMPLER_LINEAR;
import static dev.caraway.translator.abi.TextureDescriptor.SAMPLER_NORMALIZED;

import dev.caraway.translator.abi.TextureDescriptor;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;

/**
 * A texture's texels, in the terms of an OpenCL image.
 *
 * @param format as in a {@link TextureDescriptor}
 * @param texels the pointer to the first
 */
record ImageShape(int axes, int format, long texels, int width, int height, int depth, int pitch) {
  /** These keep products of extents far from overflowing. No device's images are larger. */
  private static final int MAX_EXTENT = 1 << 17;

  private static final int[] ADDRESSING = {
    CL.CL_ADDRESS_CLAMP_TO_EDGE,
    CL.CL_ADDRESS_REPEAT,
    CL.CL_ADDRESS_MIRRORED_REPEAT,
    CL.CL_ADDRESS_CLAMP
  };

  /** The arguments of an OpenCL sampler. */
  record Sampling(boolean normalized, int addressing, int filter) {}

  /** One float, for an argument that is never read. */
  static ImageShape least(int axes) {
    return new ImageShape(
        axes, 1 << FORMAT_CHANNELS_SHIFT | FORMAT_FLOAT | 2, 0, 2, 2, axes - 1, 8);
  }

  /** Empty unless the descriptor, which a client wrote, is that of a plain texture. */
  static Optional<ImageShape> of(ByteBuffer descriptor) {
    int sampler = descriptor.getInt(Integer.BYTES);
    ImageShape shape =
        new ImageShape(
            sampler >> SAMPLER_AXES_SHIFT & 3,
            descriptor.getInt(0),
            descriptor.getLong(LEVELS_AT),
            descriptor.getInt(LEVELS_AT + 8),
            descriptor.getInt(LEVELS_AT + 12),
            descriptor.getInt(LEVELS_AT + 16),
            descriptor.getInt(LEVELS_AT + 20));
    int channels = shape.format >>> FORMAT_CHANNELS_SHIFT;
    boolean plain =
        Integer.compareUnsigned(sampler, SAMPLER_LAYERED) < 0
            && descriptor.getInt(LEVEL_CHOICE_AT) == 0
            && (channels == 1 || channels == 2 || channels == 4)
            && shape.channelType() != 0
            && (shape.axes == 3 || (shape.axes == 2 && shape.depth == 1))
            && IntStream.of(shape.width, shape.height, shape.depth)
                .allMatch(extent -> extent > 0 && extent <= MAX_EXTENT)
            && shape.pitch >= shape.rowBytes();
    return plain ? Optional.of(shape) : Optional.empty();
  }

  /** Empty if OpenCL has no such sampler: it has one mode for all axes, and a black border. */
  Optional<Sampling> samplingOf(ByteBuffer descriptor) {
    int sampler = descriptor.getInt(Integer.BYTES);
    int addressing = ADDRESSING[sampler & 3];
    boolean normalized = (sampler & SAMPLER_NORMALIZED) != 0;
    boolean linear = (sampler & SAMPLER_LINEAR) != 0;
    boolean exists =
        IntStream.range(1, axes).allMatch(axis -> (sampler >> (2 * axis) & 3) == (sampler & 3))
            && (!linear || (format & (FORMAT_FLOAT | FORMAT_NORMALIZED)) != 0)
            && (addressing == CL.CL_ADDRESS_CLAMP
                ? (descriptor.getLong(BORDER_AT) | descriptor.getLong(BORDER_AT + 8)) == 0
                : normalized || addressing == CL.CL_ADDRESS_CLAMP_TO_EDGE);
    int filter = linear ? CL.CL_FILTER_LINEAR : CL.CL_FILTER_NEAREST;
    return exists ? Optional.of(new Sampling(normalized, addressing, filter)) : Optional.empty();
  }

  /** Whether its channels are floats of 32 bits. */
  boolean holdsFloats() {
    return channelType() == CL.CL_FLOAT;
  }

  long rowBytes() {
    return ((long) width * (format >>> FORMAT_CHANNELS_SHIFT)) << (format & 3);
  }

  long rows() {
    return (long) height * depth;
  }

  long bytes() {
    return rowBytes() * rows();
  }

  /** Whether the texels end within that many bytes. */
  boolean fitsIn(long available) {
    return available >= rowBytes() && rows() - 1 <= (available - rowBytes()) / pitch;
  }

  cl_image_format imageFormat() {
    cl_image_format described = new cl_image_format();
    int channels = format >>> FORMAT_CHANNELS_SHIFT;
    described.image_channel_order = channels == 1 ? CL.CL_R : channels == 2 ? CL.CL_RG : CL.CL_RGBA;
    described.image_channel_data_type = channelType();
    return described;
  }

  cl_image_desc imageExtent() {
    cl_image_desc described = new cl_image_desc();
    described.image_type = axes == 2 ? CL.CL_MEM_OBJECT_IMAGE2D : CL.CL_MEM_OBJECT_IMAGE3D;
    described.image_width = width;
    described.image_height = height;
    described.image_depth = depth;
    return described;
  }

  /** 0 if there is none. */
  private int channelType() {
    return switch (format & ((1 << FORMAT_CHANNELS_SHIFT) - 1)) {
      case 0 -> CL.CL_UNSIGNED_INT8;
      case 1 -> CL.CL_UNSIGNED_INT16;
      case 2 -> CL.CL_UNSIGNED_INT32;
      case FORMAT_SIGNED -> CL.CL_SIGNED_INT8;
      case FORMAT_SIGNED | 1 -> CL.CL_SIGNED_INT16;
      case FORMAT_SIGNED | 2 -> CL.CL_SIGNED_INT32;
      case FORMAT_FLOAT | 1 -> CL.CL_HALF_FLOAT;
      case FORMAT_FLOAT | 2 -> CL.CL_FLOAT;
      case FORMAT_NORMALIZED -> CL.CL_UNORM_INT8;
      case FORMAT_NORMALIZED | 1 -> CL.CL_UNORM_INT16;
      case FORMAT_NORMALIZED | FORMAT_SIGNED -> CL.CL_SNORM_INT8;
      case FORMAT_NORMALIZED | FORMAT_SIGNED | 1 -> CL.CL_SNORM_INT16;
      default -> 0;
    };
  }
}
