package dev.caraway.translator.abi;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A texture over linear memory. A texture object is the CUDA pointer to its {@link #encode encoded}
 * bytes, which must be aligned to {@link #BYTES}.
 *
 * <p>The constructor throws {@link IllegalArgumentException}, with a message for the user, for a
 * texture that CUDA would not create or that does not fit its memory.
 *
 * @param pointer the CUDA pointer to the first texel
 * @param availableBytes from there to the end of the buffer
 * @param size one to three extents; empty for {@code tex1Dfetch} over all available bytes
 * @param pitch the bytes from one row to the next; 0 for rows with no gaps
 * @param address one mode for all axes, or one for each; empty to clamp
 * @param normalizedRead whether integers are read as floats from 0 or -1 to 1
 */
public record TextureDescriptor(
    long pointer,
    long availableBytes,
    Element type,
    int channels,
    List<Integer> size,
    long pitch,
    boolean linearFilter,
    List<AddressMode> address,
    boolean normalizedCoords,
    boolean normalizedRead) {
  public static final int BYTES = 32;

  // The 32-bit words of the encoding that follow the pointer.
  public static final int WIDTH = 2;
  public static final int HEIGHT = 3;
  public static final int DEPTH = 4;
  public static final int PITCH = 5;
  public static final int FORMAT = 6;
  public static final int SAMPLER = 7;

  // FORMAT's lowest two bits are the base-2 logarithm of a channel's bytes.
  public static final int FORMAT_SIGNED = 4;
  public static final int FORMAT_FLOAT = 8;
  public static final int FORMAT_NORMALIZED = 16;
  public static final int FORMAT_CHANNELS_SHIFT = 8;

  // SAMPLER's lowest six bits are an AddressMode for each axis.
  public static final int SAMPLER_ALL_BORDERS = 63;
  public static final int SAMPLER_LINEAR = 64;
  public static final int SAMPLER_NORMALIZED = 128;
  public static final int SAMPLER_AXES_SHIFT = 8;

  /** The type of one channel. */
  public enum Element {
    I8(FORMAT_SIGNED),
    U8(0),
    I16(1 | FORMAT_SIGNED),
    U16(1),
    I32(2 | FORMAT_SIGNED),
    U32(2),
    F16(1 | FORMAT_FLOAT),
    F32(2 | FORMAT_FLOAT);

    private final int format;

    Element(int format) {
      this.format = format;
    }

    /** The element that a type name such as {@code f32} denotes. */
    public static Element named(String name) {
      return lookUp(values(), name, "type");
    }

    int bytes() {
      return 1 << (format & 3);
    }

    boolean isFloat() {
      return (format & FORMAT_FLOAT) != 0;
    }
  }

  /**
   * What lies past an edge. As in CUDA, wrap and mirror clamp unless coordinates are normalized.
   */
  public enum AddressMode {
    CLAMP(0),
    WRAP(1),
    MIRROR(2),
    BORDER(3);

    private final int code;

    AddressMode(int code) {
      this.code = code;
    }

    public static AddressMode named(String name) {
      return lookUp(values(), name, "address mode");
    }

    public int code() {
      return code;
    }
  }

  public TextureDescriptor {
    size = List.copyOf(size);
    address = List.copyOf(address);
    require(
        channels == 1 || channels == 2 || channels == 4, "has 1, 2 or 4 channels, not " + channels);
    require(size.size() <= 3, "has at most 3 dimensions, not " + size.size());
    require(address.size() <= 3, "has at most 3 address modes, not " + address.size());
    require(availableBytes >= 0, "cannot start past the end of its buffer");
    require(
        !normalizedRead || type.isFloat() || type.bytes() < 4,
        "of 32-bit integers cannot be read as normalized");
    require(
        !linearFilter || type.isFloat() || normalizedRead,
        "of integers needs \"read\": \"normalized\" for linear filtering");
    int texel = channels * type.bytes();
    require(
        Pointers.offset(pointer) % texel == 0,
        "must start at a multiple of its texel's " + texel + " bytes");
    if (size.isEmpty()) {
      require(availableBytes / texel <= 1 << 30, "without a size has at most 2^30 texels");
    } else {
      int maxExtent = size.size() == 3 ? 1 << 14 : 1 << 17;
      for (int extent : size) {
        require(
            extent >= 1 && extent <= maxExtent,
            "has extents from 1 to " + maxExtent + ", not " + extent);
      }
      long row = (long) size.get(0) * texel;
      pitch = pitch == 0 ? row : pitch;
      require(
          pitch >= row && pitch % texel == 0 && pitch <= Integer.MAX_VALUE,
          "needs a pitch below 2 GiB that is a multiple of "
              + texel
              + " and at least "
              + row
              + ", not "
              + pitch);
      long needed = ((long) extent(size, 1) * extent(size, 2) - 1) * pitch + row;
      require(
          needed <= availableBytes,
          "of this size needs " + needed + " bytes, but its buffer has " + availableBytes);
    }
  }

  public byte[] encode() {
    boolean fetched = size.isEmpty();
    int format = type.format | channels << FORMAT_CHANNELS_SHIFT;
    return ByteBuffer.allocate(BYTES)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(pointer)
        .putInt(fetched ? (int) (availableBytes / channels / type.bytes()) : size.get(0))
        .putInt(extent(size, 1))
        .putInt(extent(size, 2))
        .putInt(fetched ? 0 : (int) pitch)
        .putInt(normalizedRead && !type.isFloat() ? format | FORMAT_NORMALIZED : format)
        .putInt(fetched ? AddressMode.BORDER.code : sampler())
        .array();
  }

  private int sampler() {
    int bits = (linearFilter ? SAMPLER_LINEAR : 0) | (normalizedCoords ? SAMPLER_NORMALIZED : 0);
    bits |= size.size() << SAMPLER_AXES_SHIFT;
    for (int axis = 0; axis < 3; axis++) {
      int given = address.size() == 1 ? 0 : axis;
      AddressMode mode = given < address.size() ? address.get(given) : AddressMode.CLAMP;
      if (normalizedCoords || mode == AddressMode.BORDER) {
        bits |= mode.code << (2 * axis);
      }
    }
    return bits;
  }

  private static int extent(List<Integer> size, int axis) {
    return axis < size.size() ? size.get(axis) : 1;
  }

  private static <T extends Enum<T>> T lookUp(T[] choices, String name, String what) {
    List<String> names =
        Stream.of(choices).map(choice -> choice.name().toLowerCase(Locale.ROOT)).toList();
    require(
        names.contains(name),
        "cannot have the " + what + " " + name + "; use one of " + String.join(", ", names));
    return choices[names.indexOf(name)];
  }

  private static void require(boolean condition, String rule) {
    if (!condition) {
      throw new IllegalArgumentException("a texture " + rule);
    }
  }
}
