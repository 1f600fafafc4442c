package dev.caraway.translator.ir;

/** The type of a value. Integers have no sign: operations do. Halves are carried as integers. */
public enum Type {
  VOID(0),
  BOOL(1),
  I8(8),
  I16(16),
  I32(32),
  I64(64),
  F32(32),
  F64(64),
  /** Several results, taken apart by {@link Op#EXTRACT}. */
  TUPLE(0);

  private final int bits;

  Type(int bits) {
    this.bits = bits;
  }

  public static Type integer(int bits) {
    return switch (bits) {
      case 1 -> BOOL;
      case 8 -> I8;
      case 16 -> I16;
      case 32 -> I32;
      case 64 -> I64;
      default -> throw new IllegalArgumentException("no integer of " + bits + " bits");
    };
  }

  public int bits() {
    return bits;
  }

  public int bytes() {
    return (bits + 7) / 8;
  }

  public boolean isFloat() {
    return this == F32 || this == F64;
  }

  public long mask() {
    return bits == 64 ? -1 : (1L << bits) - 1;
  }

  public long signExtend(long value) {
    return value << (64 - bits) >> (64 - bits);
  }
}
