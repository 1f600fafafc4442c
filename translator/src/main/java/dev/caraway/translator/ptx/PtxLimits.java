package dev.caraway.translator.ptx;

/** The most that one module may hold. Below these, parsing takes linear time and memory. */
public final class PtxLimits {
  public static final int TEXT_BYTES = 64 << 20;
  public static final int NAME_LENGTH = 1 << 16;

  /** Of scopes, and of the parentheses and operators of a constant expression. */
  public static final int NESTING = 128;

  /** In one {@code %r<N>} declaration. */
  public static final int REGISTERS = 1 << 24;

  /** Of an instruction, a vector, an argument list or a parameter list. */
  public static final int OPERANDS = 1 << 13;

  public static final int MODIFIERS = 24;
  public static final int DIMENSIONS = 16;
  public static final int ALIGNMENT = 1 << 24;
  public static final long VARIABLE_BYTES = 1L << 36;

  /** CUDA's own limit on a kernel's parameters. */
  public static final int PARAMETER_BYTES = 32764;

  private PtxLimits() {}
}
