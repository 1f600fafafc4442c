package dev.caraway.translator.ir;

import java.util.OptionalLong;

/** Evaluates operations on constants. Float arithmetic is left to the device. */
public final class ConstantFolder {
  private ConstantFolder() {}

  /** The bits of the result, if the operation can be evaluated. The type is that of {@code a}. */
  public static OptionalLong fold(Op op, Type type, long a, long b) {
    long signedA = type.signExtend(a);
    long signedB = type.signExtend(b);
    int count = (int) b & (type.bits() - 1);
    return switch (op) {
      case ADD -> of(a + b);
      case SUB -> of(a - b);
      case MUL -> of(a * b);
      case MUL_HI_U -> type == Type.I32 ? of((a * b) >>> 32) : OptionalLong.empty();
      case MUL_HI_S -> type == Type.I32 ? of((signedA * signedB) >> 32) : OptionalLong.empty();
      case AND -> of(a & b);
      case OR -> of(a | b);
      case XOR -> of(a ^ b);
      case MIN_S -> of(Math.min(signedA, signedB));
      case MAX_S -> of(Math.max(signedA, signedB));
      case MIN_U -> of(Long.compareUnsigned(a, b) < 0 ? a : b);
      case MAX_U -> of(Long.compareUnsigned(a, b) < 0 ? b : a);
      case POPCOUNT -> of(Long.bitCount(a));
      case LEADING_ZEROS -> of(Long.numberOfLeadingZeros(a) - (64L - type.bits()));
      case DIV_S -> b == 0 ? OptionalLong.empty() : of(signedA / signedB);
      case REM_S -> b == 0 ? OptionalLong.empty() : of(signedA % signedB);
      case DIV_U -> b == 0 ? OptionalLong.empty() : of(Long.divideUnsigned(a, b));
      case REM_U -> b == 0 ? OptionalLong.empty() : of(Long.remainderUnsigned(a, b));
      case SHL -> of(a << count);
      case SHR_U -> of(a >>> count);
      case SHR_S -> of(signedA >> count);
      case EQ -> of(a == b);
      case NE -> of(a != b);
      case LT_S -> of(signedA < signedB);
      case LE_S -> of(signedA <= signedB);
      case LT_U -> of(Long.compareUnsigned(a, b) < 0);
      case LE_U -> of(Long.compareUnsigned(a, b) <= 0);
      case ZERO_EXTEND, TRUNCATE, BITCAST, ASSUME_GLOBAL -> of(a);
      case SIGN_EXTEND -> of(signedA);
      case JOIN -> of(a | b << 32);
      default -> OptionalLong.empty();
    };
  }

  private static OptionalLong of(long bits) {
    return OptionalLong.of(bits);
  }

  private static OptionalLong of(boolean truth) {
    return of(truth ? 1 : 0);
  }
}
