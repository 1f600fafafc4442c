package dev.caraway.translator;

/**
 * A job's choices that change generated code.
 *
 * @param checked check every memory access
 * @param floatDoubles compute doubles as floats where the target has no fp64
 * @param clearShared zero shared memory first, where it could hold another tenant's data
 * @param stackBytes each thread's stack, for recursive functions
 */
public record KernelOptions(
    boolean checked, boolean floatDoubles, boolean clearShared, int stackBytes) {
  public static final int DEFAULT_STACK_BYTES = 4096;
  public static final KernelOptions DEFAULT =
      new KernelOptions(false, false, false, DEFAULT_STACK_BYTES);
}
