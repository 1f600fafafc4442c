package dev.caraway.executor.driver;

import dev.caraway.translator.Target.Extension;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * Finds which of a device's extensions give CUDA's results, and the width of its sub-groups.
 *
 * @param names the extensions that its driver lists
 * @param query the numbers with which the driver answers a query; none if it does not know it
 * @param deviceScope whether it has OpenCL C 2.0, or 3.0 with the device's scope
 */
public record ExtensionSurvey(
    Collection<String> names, IntFunction<List<Long>> query, boolean gpu, boolean deviceScope) {
  static final int MAX_WORK_GROUP_SIZE = 0x1004;
  static final int HALF_FP_CONFIG = 0x1033;
  static final int MAX_NUM_SUB_GROUPS = 0x105C;
  static final int DOT_PRODUCT_CAPABILITIES = 0x1073;
  static final int SUB_GROUP_SIZES_INTEL = 0x4108;
  static final int SINGLE_ATOMIC_CAPABILITIES = 0x4231;
  static final int DOUBLE_ATOMIC_CAPABILITIES = 0x4232;

  /** Subnormals, infinities and NaNs, and rounding to nearest. */
  private static final long FP_EXACT = 0b111;

  private static final long FP_FMA = 1 << 5;
  private static final long FP_SOFT_FLOAT = 1 << 6;
  private static final long PACKED_BYTES = 1;
  private static final long GLOBAL_AND_LOCAL_ADD = 1 << 1 | 1 << 17;
  private static final List<Long> USABLE_WIDTHS = List.of(32L, 16L, 8L, 4L, 64L);

  /** Values by the names that overrides use. */
  public Map<String, String> properties() {
    Map<String, String> properties = new TreeMap<>();
    for (Extension extension : Extension.values()) {
      if (has(extension)) {
        properties.put(extension.name(), "true");
      }
    }
    List<Long> widths = subGroupWidths();
    if (!widths.isEmpty()) {
      properties.put("subGroupWidth", widths.get(0).toString());
      properties.put(
          DeviceProperties.OFFERED_WIDTHS,
          widths.stream().map(String::valueOf).collect(Collectors.joining(" ")));
    }
    return properties;
  }

  private boolean has(Extension extension) {
    return switch (extension) {
      case EXACT_IMAGES -> false;
      case FP16 -> hasHalves(FP_EXACT);
      case FP16_FMA -> hasHalves(FP_EXACT | FP_FMA);
      case DOT_PRODUCT ->
          deviceScope
              && names.contains("cl_khr_integer_dot_product")
              && hasBits(DOT_PRODUCT_CAPABILITIES, PACKED_BYTES);
      case ARM_DOT_PRODUCT -> names.contains("cl_arm_integer_dot_product_int8");
      case FP32_ATOMIC_ADD -> hasAtomicSums(SINGLE_ATOMIC_CAPABILITIES);
      case FP64_ATOMIC_ADD -> hasAtomicSums(DOUBLE_ATOMIC_CAPABILITIES);
      case SUB_GROUP_SHUFFLE -> names.contains("cl_khr_subgroup_shuffle");
      case SUB_GROUP_BALLOT -> names.contains("cl_khr_subgroup_ballot");
      case REQUIRED_SUB_GROUP_WIDTH -> names.contains("cl_intel_required_subgroup_size");
    };
  }

  /** A CPU's driver may compute halves as floats, and then its {@code fma()} rounds twice. */
  private boolean hasHalves(long needed) {
    return gpu
        && names.contains("cl_khr_fp16")
        && hasBits(HALF_FP_CONFIG, needed)
        && !hasBits(HALF_FP_CONFIG, FP_SOFT_FLOAT);
  }

  private boolean hasAtomicSums(int capabilities) {
    return deviceScope
        && names.contains("cl_ext_float_atomics")
        && hasBits(capabilities, GLOBAL_AND_LOCAL_ADD);
  }

  /**
   * The widths that every kernel can be sure of, the best first. Intel's can be demanded, and a
   * Mali has only one. Other drivers choose one for each kernel.
   */
  private List<Long> subGroupWidths() {
    if (!deviceScope) {
      return List.of();
    }
    long most = number(MAX_NUM_SUB_GROUPS);
    List<Long> offered = List.of();
    if (most > 0 && has(Extension.REQUIRED_SUB_GROUP_WIDTH)) {
      offered = query.apply(SUB_GROUP_SIZES_INTEL);
    } else if (most > 0 && names.contains("cl_arm_core_id")) {
      offered = List.of(number(MAX_WORK_GROUP_SIZE) / most);
    }
    return USABLE_WIDTHS.stream().filter(offered::contains).toList();
  }

  private boolean hasBits(int property, long bits) {
    return (number(property) & bits) == bits;
  }

  private long number(int property) {
    List<Long> answer = query.apply(property);
    return answer.isEmpty() ? 0 : answer.get(0);
  }
}
