package dev.caraway.translator.ir;

/** The operations. Unless noted, operands and result have one type. */
public enum Op {
  /** Its bits are the immediate. It belongs to no block. */
  CONSTANT(Effect.NONE),
  /** What the host passes; see {@link Detail.Passed}. It belongs to no block. */
  ARGUMENT(Effect.NONE),
  /**
   * The generic pointer to the start of a {@link Detail.Base}. It belongs to no block, and stays a
   * symbol until pointers are resolved, so that no folding can hide where a pointer came from.
   */
  BASE(Effect.NONE),
  /** One operand for each predecessor, in order. */
  PHI(Effect.NONE),

  // Integers wrap. The logical operations also take BOOL.
  ADD(Effect.NONE),
  SUB(Effect.NONE),
  MUL(Effect.NONE),
  MUL_HI_S(Effect.NONE),
  MUL_HI_U(Effect.NONE),
  AND(Effect.NONE),
  OR(Effect.NONE),
  XOR(Effect.NONE),
  MIN_S(Effect.NONE),
  MIN_U(Effect.NONE),
  MAX_S(Effect.NONE),
  MAX_U(Effect.NONE),
  POPCOUNT(Effect.NONE),
  LEADING_ZEROS(Effect.NONE),

  // The operands must rule out a zero divisor and MIN / -1, which trap on CPUs.
  DIV_S(Effect.NONE),
  DIV_U(Effect.NONE),
  REM_S(Effect.NONE),
  REM_U(Effect.NONE),

  // The count is an I32, taken modulo the width.
  SHL(Effect.NONE),
  SHR_S(Effect.NONE),
  SHR_U(Effect.NONE),

  // Comparisons give BOOL. Those of floats are false for NaN.
  EQ(Effect.NONE),
  NE(Effect.NONE),
  LT_S(Effect.NONE),
  LE_S(Effect.NONE),
  LT_U(Effect.NONE),
  LE_U(Effect.NONE),
  FEQ(Effect.NONE),
  FLT(Effect.NONE),
  FLE(Effect.NONE),

  // Rounded to nearest even. An immediate of 1 lets a product and a sum be fused.
  FADD(Effect.NONE),
  FSUB(Effect.NONE),
  FMUL(Effect.NONE),
  FMA(Effect.NONE),
  FNEG(Effect.NONE),
  FABS(Effect.NONE),

  /** Condition, value if true, value if false. */
  SELECT(Effect.NONE),
  ZERO_EXTEND(Effect.NONE),
  SIGN_EXTEND(Effect.NONE),
  TRUNCATE(Effect.NONE),
  BITCAST(Effect.NONE),
  /** An I64 from its low and high I32. */
  JOIN(Effect.NONE),
  /** The element of a tuple that the immediate names. */
  EXTRACT(Effect.NONE),
  /** A function of the OpenCL library that depends on its operands alone. */
  CALL(Effect.NONE),
  /** Inline PTX that depends on its operands alone. */
  ASSEMBLY(Effect.NONE),

  // CUDA's coordinates, on the axis that the immediate names.
  THREAD_INDEX(Effect.NONE),
  BLOCK_INDEX(Effect.NONE),
  BLOCK_SIZE(Effect.NONE),
  /** The thread's linear number in its block. */
  THREAD_RANK(Effect.NONE),

  // OpenCL's coordinates, which replace CUDA's once threads are mapped to work-items.
  LOCAL_ID(Effect.NONE),
  LOCAL_SIZE(Effect.NONE),
  GROUP_ID(Effect.NONE),
  GROUP_COUNT(Effect.NONE),

  /** The address of a {@link Detail.Storage}, in its own space. */
  ADDRESS(Effect.NONE),
  /** A generic pointer that the program says is global. */
  ASSUME_GLOBAL(Effect.NONE),

  // Mutable variables, until they are promoted to SSA values.
  GET(Effect.READS),
  SET(Effect.WRITES),

  // The first operand is the address; see Detail.Access.
  LOAD(Effect.READS),
  STORE(Effect.WRITES),
  ATOMIC(Effect.WRITES),
  /** Orders accesses for the block if its immediate is 0, otherwise for the device. */
  FENCE(Effect.WRITES),
  /** Inline PTX that must stay where it is. */
  VOLATILE_ASSEMBLY(Effect.WRITES),
  /** A support function with an I32 result: the address of its state, then I32 arguments. */
  PROCEDURE(Effect.WRITES),

  /** A shuffle, vote, match or reduction; see {@link WarpOperation}. It gives a tuple. */
  WARP(Effect.WRITES),
  /** A warp's product of matrices; see {@link MatrixProduct}. It gives a tuple. */
  MATRIX_PRODUCT(Effect.WRITES),
  /** Reads a {@link Detail.MachineRegister}. Its operand stands in where the device shows none. */
  MACHINE_REGISTER(Effect.WRITES),
  /** Waits for other threads; see {@link Detail.Sync}. */
  SYNC(Effect.WRITES),
  /** Waits for the grid's other blocks. It directly follows a barrier of the whole block. */
  GRID_SYNC(Effect.WRITES),
  /**
   * A word that a lane gave to the warp's latest sync: the lane, then the word's I32 index. The
   * immediate counts on from that lane, and never past the warp's last.
   */
  PEEK(Effect.READS),
  /** The mask of the lanes that took part in the warp's latest sync. */
  MEMBERS(Effect.READS),
  /**
   * The ballot or the reduction, as its {@link WarpOperation} says, of the words that the members
   * gave to the warp's latest sync. Its operand is that sync's mask.
   */
  COMBINE(Effect.READS),
  /**
   * A {@link Detail.SubGroupCall}, with I32 operands and result. An immediate of 1 says that the
   * result is the same for a whole warp.
   */
  SUB_GROUP(Effect.WRITES),
  /** The result of a {@link Detail.Sync#TEAM}, with a {@link #SUB_GROUP}'s detail and immediate. */
  TEAM_RESULT(Effect.WRITES),
  /** The sum that the latest barrier formed. */
  BARRIER_SUM(Effect.READS),
  /** OpenCL's work-group barrier. */
  BARRIER(Effect.WRITES),
  /**
   * Ends the thread with a {@link Detail.Failure} if a condition holds; then a pointer and the
   * rank.
   */
  FAIL_IF(Effect.WRITES),

  JUMP(Effect.ENDS_BLOCK),
  /** To the first successor if its operand is true, otherwise to the second. */
  BRANCH(Effect.ENDS_BLOCK),
  /** Ends the thread or, once threads are mapped, the work-item. */
  EXIT(Effect.ENDS_BLOCK);

  private enum Effect {
    NONE,
    READS,
    WRITES,
    ENDS_BLOCK
  }

  private final Effect effect;

  Op(Effect effect) {
    this.effect = effect;
  }

  /** Whether it may be computed anywhere that its operands are known. */
  public boolean isPure() {
    return effect == Effect.NONE && this != PHI;
  }

  public boolean hasSideEffect() {
    return effect == Effect.WRITES || effect == Effect.ENDS_BLOCK;
  }

  public boolean endsBlock() {
    return effect == Effect.ENDS_BLOCK;
  }

  public boolean isComparison() {
    return switch (this) {
      case EQ, NE, LT_S, LE_S, LT_U, LE_U, FEQ, FLT, FLE -> true;
      default -> false;
    };
  }

  public boolean isCommutative() {
    return switch (this) {
      case ADD, MUL, MUL_HI_S, MUL_HI_U, AND, OR, XOR, MIN_S, MIN_U, MAX_S, MAX_U, EQ, NE -> true;
      default -> false;
    };
  }
}
