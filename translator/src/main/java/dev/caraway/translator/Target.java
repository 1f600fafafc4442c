package dev.caraway.translator;

import static java.util.Objects.requireNonNullElse;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * All that the translator knows about a device. Equal targets give equal code.
 *
 * @param serialBlocks whether a whole block runs in one work-item, which suits CPUs
 * @param maxWorkGroupSize the most work-items in a group; lower it to fit a built kernel's limit
 * @param ptxArchitecture the compute capability (90 for 9.0) where the driver accepts inline PTX,
 *     otherwise 0
 * @param watchdogMillis the least time after which the system may kill a launch; 0 if it never does
 * @param slabs how many OpenCL buffers the device's memory is carved from
 * @param subGroupWidth how many work-items a sub-group has; 0 if there are none to rely on
 */
public record Target(
    boolean serialBlocks,
    int maxWorkGroupSize,
    Dim3 maxWorkItemSizes,
    int localMemoryBytes,
    int maxParameterBytes,
    int ptxArchitecture,
    Set<Feature> features,
    Set<Quirk> quirks,
    DeviceFence deviceFence,
    int watchdogMillis,
    int slabs,
    Set<Extension> extensions,
    int subGroupWidth) {

  /** Enough for a device whose largest buffer is a quarter of its memory, as OpenCL asks. */
  public static final int USUAL_SLABS = 8;

  /** How a block's accesses are ordered for other blocks. OpenCL 1.2's own fence does not. */
  public enum DeviceFence {
    /** NVIDIA's {@code membar.gl}, whether or not any other inline PTX is used. */
    PTX,
    /** OpenCL C 2.0's fence with the device as its scope. */
    OPENCL2,
    /** The same in OpenCL C 3.0. */
    OPENCL3,
    /** There is none, so what blocks share goes through atomics, which no cache hides. */
    ATOMICS
  }

  /** What a device does natively. What it lacks is emulated, except for subnormals. */
  public enum Feature {
    FP64,
    INT64_ATOMICS,
    FP32_SUBNORMALS,
    /** The build option for correctly rounded float division and square root works. */
    ROUNDED_DIVIDE_SQRT;

    /** The feature as clients see it. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * What makes code faster where a device has it. Unlike the lack of a {@link Feature}, the lack of
   * one is not shown to clients, and does not steer jobs. Hosts of an older version ignore this
   * set, but could not read an offer with a feature that is new to them.
   */
  public enum Extension {
    /** The device's images filter as CUDA's textures do. */
    EXACT_IMAGES,
    /** Sums and products of halves are rounded to nearest, and keep subnormals. */
    FP16,
    /** So does {@code fma()} of halves, which rounds once. */
    FP16_FMA,
    /** Khronos's dot products of packed bytes. */
    DOT_PRODUCT,
    /** Arm's, whose factors are both signed or both unsigned. */
    ARM_DOT_PRODUCT,
    /** Atomic sums of floats, in global and in local memory. */
    FP32_ATOMIC_ADD,
    FP64_ATOMIC_ADD,
    SUB_GROUP_SHUFFLE,
    SUB_GROUP_BALLOT,
    /** A kernel can demand the width of its sub-groups. */
    REQUIRED_SUB_GROUP_WIDTH
  }

  /** Driver faults that generated code works around. */
  public enum Quirk {
    /** Control flow must be flat guards in loops, with no {@code goto}. */
    NO_GOTO,
    /** {@code fma()} is missing or not fused. */
    NO_FMA,
    /** {@code fma()} is software for floats, so they are fused only where PTX demands it. */
    SLOW_FMA,
    /** 64-bit integer division is missing. */
    NO_LONG_DIVISION,
    /** Comparisons of an int that was cast to long are folded as if it had no sign. */
    LOSES_SIGN_EXTENSION,
    /**
     * A choice between -1.0 and 0.0, or between 1.0 and -0.0, gives the other zero. Arithmetic with
     * a constant zero is folded as if there were no NaN or -0.0, and subnormal constants may be
     * flushed.
     */
    LOSES_ZERO_SIGN,
    /** A choice between the bits of 1.0 and 0.0 becomes an instruction on doubles, and fails. */
    INVENTS_DOUBLES,
    /** Loops end silently after some number of iterations, so kernels check for it. */
    LOOP_LIMIT,
    /** A {@code __local} argument cannot have the last 16 bytes of local memory. */
    PADS_LOCAL_ARGUMENTS,
    /** {@code vload_half} and {@code vstore_half} may flush subnormal halves. */
    FLUSHES_HALVES,
    /** A plain load that races with an atomic is reported, even if nothing depends on its value. */
    REPORTS_RACES,
    /** Barriers under conditions compile slowly or wrongly. */
    FRAGILE_BARRIERS,
    /** Math functions give nonsense where the compiler can see an extreme argument. */
    FRAGILE_MATH,
    /**
     * Optimising a long kernel takes many seconds, and far more unless its code is in a function of
     * its own.
     */
    SLOW_OPTIMISER,
    /** The driver compiles again at the first launch, so kernels can be launched to do nothing. */
    COMPILES_AT_LAUNCH
  }

  /** A GPU of no particular vendor, for translating with no device at hand. */
  public static final Target GENERIC_GPU =
      new Target(
          false,
          1024,
          new Dim3(1024, 1024, 64),
          32 * 1024,
          1024,
          0,
          EnumSet.allOf(Feature.class),
          Set.of());

  public Target {
    // Sorted, so that a target prints the same in every process.
    features = Collections.unmodifiableSet(new TreeSet<>(features));
    quirks = Collections.unmodifiableSet(new TreeSet<>(quirks));
    // An older host's offer has none.
    extensions =
        Collections.unmodifiableSet(new TreeSet<>(requireNonNullElse(extensions, Set.of())));
  }

  /** A device with no extensions and no sub-groups. */
  public Target(
      boolean serialBlocks,
      int maxWorkGroupSize,
      Dim3 maxWorkItemSizes,
      int localMemoryBytes,
      int maxParameterBytes,
      int ptxArchitecture,
      Set<Feature> features,
      Set<Quirk> quirks,
      DeviceFence deviceFence,
      int watchdogMillis,
      int slabs) {
    this(
        serialBlocks,
        maxWorkGroupSize,
        maxWorkItemSizes,
        localMemoryBytes,
        maxParameterBytes,
        ptxArchitecture,
        features,
        quirks,
        deviceFence,
        watchdogMillis,
        slabs,
        Set.of(),
        0);
  }

  /** A device with no watchdog, the usual slabs, and no fence but what inline PTX gives it. */
  public Target(
      boolean serialBlocks,
      int maxWorkGroupSize,
      Dim3 maxWorkItemSizes,
      int localMemoryBytes,
      int maxParameterBytes,
      int ptxArchitecture,
      Set<Feature> features,
      Set<Quirk> quirks) {
    this(
        serialBlocks,
        maxWorkGroupSize,
        maxWorkItemSizes,
        localMemoryBytes,
        maxParameterBytes,
        ptxArchitecture,
        features,
        quirks,
        ptxArchitecture > 0 ? DeviceFence.PTX : DeviceFence.ATOMICS,
        0,
        USUAL_SLABS);
  }

  public boolean has(Feature feature) {
    return features.contains(feature);
  }

  public boolean has(Quirk quirk) {
    return quirks.contains(quirk);
  }

  public boolean has(Extension extension) {
    return extensions.contains(extension);
  }

  /**
   * Whether warps may be built from sub-groups. In flat control flow, lanes that have parted need
   * not meet again at the same turn of the loop.
   */
  public boolean usesSubGroups() {
    return subGroupWidth > 0
        && !serialBlocks
        && ptxArchitecture == 0
        && !has(Quirk.NO_GOTO)
        && !has(Quirk.LOOP_LIMIT);
  }

  public Target withExtensions(Set<Extension> others, int width) {
    return new Target(
        serialBlocks,
        maxWorkGroupSize,
        maxWorkItemSizes,
        localMemoryBytes,
        maxParameterBytes,
        ptxArchitecture,
        features,
        quirks,
        deviceFence,
        watchdogMillis,
        slabs,
        others,
        width);
  }

  public Target withoutInlinePtx() {
    return new Target(
        serialBlocks,
        maxWorkGroupSize,
        maxWorkItemSizes,
        localMemoryBytes,
        maxParameterBytes,
        0,
        features,
        quirks,
        deviceFence,
        watchdogMillis,
        slabs,
        extensions,
        subGroupWidth);
  }

  public Target withMaxWorkGroupSize(int size) {
    return new Target(
        serialBlocks,
        size,
        maxWorkItemSizes,
        localMemoryBytes,
        maxParameterBytes,
        ptxArchitecture,
        features,
        quirks,
        deviceFence,
        watchdogMillis,
        slabs,
        extensions,
        subGroupWidth);
  }
}
