package dev.caraway.translator.region;

import dev.caraway.translator.ir.Type;
import dev.caraway.translator.ir.Value;
import java.util.function.Predicate;

/**
 * Recognises what depends on a thread's warp, or on a smaller tile of it, but not on its lane, such
 * as {@code tid / 32}.
 */
final class LaneArithmetic {
  private static final int MAX_DEPTH = 8;

  private final BlockShape shape;

  private final int lanes;

  /**
   * @param lanes those of a warp or a tile, a power of two
   */
  LaneArithmetic(BlockShape shape, int lanes) {
    this.lanes = lanes;
    this.shape = shape;
  }

  boolean isSameInWarp(Value threadIndex) {
    return shape.rowsAreWarps() && threadIndex.immediate() > 0;
  }

  boolean dropsLane(Value value, Predicate<Value> uniform) {
    if (value.operands().size() != 2) {
      return false;
    }
    Value a = value.operand(0);
    Value b = value.operand(1);
    return switch (value.op()) {
      case SHR_U, SHR_S ->
          b.isConstant()
              && b.immediate() >= Integer.numberOfTrailingZeros(lanes)
              && b.immediate() < a.type().bits()
              && countsLanes(a, uniform, 0);
      case AND ->
          (isRound(b, uniform, 0) && countsLanes(a, uniform, 0)) || masksScaledLane(a, b, uniform);
      case DIV_U -> isRound(b, uniform, 0) && countsLanes(a, uniform, 0);
      case LT_S, LT_U ->
          (isRound(b, uniform, 0) && countsLanes(a, uniform, 0))
              || (isLastLane(a) && countsLanes(b, uniform, 0));
      case LE_S, LE_U ->
          (isLastLane(b) && countsLanes(a, uniform, 0))
              || (isRound(a, uniform, 0) && countsLanes(b, uniform, 0));
      default -> false;
    };
  }

  /** Compilers spell {@code tid / 32 * 128} as {@code 4 * tid & ~127}, or shift the other way. */
  private boolean masksScaledLane(Value scaled, Value mask, Predicate<Value> uniform) {
    if (scaled.operandCount() != 2 || !scaled.operand(1).isConstant() || !mask.isConstant()) {
      return false;
    }
    long number = scaled.operand(1).immediate();
    long lastLane = lanes - 1L;
    long laneBits =
        switch (scaled.op()) {
          case MUL -> Long.bitCount(number) == 1 ? lastLane * number : -1;
          case SHL -> lastLane << (number % scaled.type().bits());
          case SHR_U -> lastLane >>> (number % scaled.type().bits());
          default -> -1;
        };
    return (mask.immediate() & laneBits) == 0 && countsLanes(scaled.operand(0), uniform, 0);
  }

  private boolean isLastLane(Value value) {
    return value.isConstant() && (value.immediate() & (lanes - 1)) == lanes - 1;
  }

  /**
   * Whether a value is the lane's number plus a multiple of their count that all have in common.
   */
  private boolean countsLanes(Value value, Predicate<Value> uniform, int depth) {
    return depth < MAX_DEPTH
        && switch (value.op()) {
          case THREAD_RANK -> true;
          case THREAD_INDEX -> shape.rowsAreWarps() && value.immediate() == 0;
          case ZERO_EXTEND, SIGN_EXTEND, TRUNCATE ->
              value.type() != Type.BOOL && countsLanes(value.operand(0), uniform, depth + 1);
          case AND ->
              isLastLane(value.operand(1)) && countsLanes(value.operand(0), uniform, depth + 1);
          case ADD, OR ->
              (isRound(value.operand(1), uniform, 0)
                      && countsLanes(value.operand(0), uniform, depth + 1))
                  || (isRound(value.operand(0), uniform, 0)
                      && countsLanes(value.operand(1), uniform, depth + 1));
          default -> false;
        };
  }

  /** Whether a value is a multiple of the lanes' count that all have in common. */
  private boolean isRound(Value value, Predicate<Value> uniform, int depth) {
    return depth < MAX_DEPTH
        && uniform.test(value)
        && switch (value.op()) {
          case CONSTANT -> (value.immediate() & (lanes - 1)) == 0;
          case BLOCK_SIZE -> shape.rowsAreWarps() && value.immediate() == 0;
          case ZERO_EXTEND, SIGN_EXTEND, TRUNCATE -> isRound(value.operand(0), uniform, depth + 1);
          case SHL ->
              (value.operand(1).isConstant()
                      && value.operand(1).immediate() >= Integer.numberOfTrailingZeros(lanes)
                      && value.operand(1).immediate() < value.type().bits())
                  || isRound(value.operand(0), uniform, depth + 1);
          case MUL, AND ->
              isRound(value.operand(0), uniform, depth + 1)
                  || isRound(value.operand(1), uniform, depth + 1);
          case ADD, SUB, OR ->
              isRound(value.operand(0), uniform, depth + 1)
                  && isRound(value.operand(1), uniform, depth + 1);
          default -> false;
        };
  }
}
