package dev.caraway.translator.ptx;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** PTX's scalar types. */
public enum PtxType {
  PRED(1),
  B8(8),
  B16(16),
  B32(32),
  B64(64),
  B128(128),
  U8(8),
  U16(16),
  U32(32),
  U64(64),
  S8(8),
  S16(16),
  S32(32),
  S64(64),
  F16(16),
  F16X2(32),
  BF16(16),
  BF16X2(32),
  TF32(32),
  F32(32),
  F64(64),
  /** A texture, sampler or surface reference. */
  OPAQUE(64);

  private static final Map<String, PtxType> BY_NAME =
      Stream.of(values())
          .filter(type -> type != OPAQUE)
          .collect(Collectors.toMap(PtxType::toString, type -> type));

  private final int bits;

  PtxType(int bits) {
    this.bits = bits;
  }

  /** The type that a modifier such as {@code u32} names. */
  public static @Nullable PtxType named(String name) {
    return BY_NAME.get(name);
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return (bits + 7) / 8;
  }

  public boolean isSigned() {
    return this == S8 || this == S16 || this == S32 || this == S64;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
