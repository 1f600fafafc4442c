package dev.caraway.executor.driver;

import dev.caraway.executor.DeviceInfo;
import dev.caraway.executor.DeviceKind;
import dev.caraway.executor.job.BufferSpec;
import dev.caraway.translator.Dim3;
import dev.caraway.translator.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a device is taken to be, as named values: first what its driver reports, then known quirks,
 * then a profile, and last the operator's overrides. It is immutable.
 */
public final class DeviceProperties {
  private static final Set<String> LIMITS =
      Set.of(
          "computeUnits",
          "memoryBytes",
          "maxBufferBytes",
          "maxWorkGroupSize",
          "maxWorkItemsX",
          "maxWorkItemsY",
          "maxWorkItemsZ",
          "localMemoryBytes",
          "maxParameterBytes");

  /** The sub-group widths that a driver reports, with spaces between. It cannot be overridden. */
  static final String OFFERED_WIDTHS = "offeredSubGroupWidths";

  private static final int MAX_SLABS = 64;
  private static final Set<String> FEATURES = namesOf(Target.Feature.values());
  private static final Set<String> EXTENSIONS = namesOf(Target.Extension.values());

  /** Every property, with the values that it can have. */
  private static final Map<String, String> PATTERNS = patterns();

  private final Map<String, String> values;

  public DeviceProperties(Map<String, String> values) {
    this.values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  private static Map<String, String> patterns() {
    Map<String, String> patterns = new TreeMap<>();
    LIMITS.forEach(name -> patterns.put(name, "[1-9][0-9]{0,17}"));
    Stream.of("ptxArchitecture", "registersPerBlock", "watchdogMillis")
        .forEach(name -> patterns.put(name, "[0-9]{1,9}"));
    Stream.of(FEATURES, EXTENSIONS, namesOf(Target.Quirk.values()), Set.of("serialBlocks"))
        .flatMap(Set::stream)
        .forEach(name -> patterns.put(name, "true|false"));
    patterns.put("clockNanos", "[1-9][0-9]{0,8}([.][0-9]{1,9})?");
    patterns.put("slabs", "[1-9]|[1-5][0-9]|6[0-4]");
    patterns.put("subGroupWidth", "0|2|4|8|16|32|64");
    patterns.put("kind", "gpu|cpu|accelerator");
    patterns.put("deviceFence", "ptx|opencl2|opencl3|atomics");
    patterns.put("buildOptions", ".*");
    return patterns;
  }

  static Set<String> names() {
    return Collections.unmodifiableSet(PATTERNS.keySet());
  }

  /** Throws {@link IllegalArgumentException} unless the property can have that value. */
  static void check(String name, String value) {
    String pattern = PATTERNS.get(name);
    if (pattern == null) {
      throw new IllegalArgumentException(
          "There is no device property '" + name + "'. Use one of " + PATTERNS.keySet() + ".");
    }
    if (!value.matches(pattern)) {
      throw new IllegalArgumentException(name + " must match " + pattern + ", unlike " + value);
    }
  }

  DeviceProperties with(Map<String, String> changes) {
    Map<String, String> changed = new HashMap<>(values);
    changed.putAll(changes);
    return new DeviceProperties(changed);
  }

  /** What both this device and a board can do, in the forms of code that a GPU is given. */
  DeviceProperties heldTo(Map<String, String> board) {
    Map<String, String> held =
        new HashMap<>(Map.of("serialBlocks", "false", "ptxArchitecture", "0"));
    EXTENSIONS.forEach(name -> held.put(name, "false"));
    // It is how this device is held to the board's width.
    held.remove(Target.Extension.REQUIRED_SUB_GROUP_WIDTH.name());
    held.put("subGroupWidth", "0");
    board.forEach(
        (name, value) -> {
          if (LIMITS.contains(name)) {
            held.put(name, String.valueOf(Math.min(number(name), Long.parseLong(value))));
          } else if (FEATURES.contains(name) || EXTENSIONS.contains(name)) {
            held.put(name, String.valueOf(is(name) && Boolean.parseBoolean(value)));
          } else if (name.equals("subGroupWidth")) {
            held.put(name, offersSubGroupsOf(value) ? value : "0");
          } else if (name.equals("watchdogMillis")) {
            boolean sooner = number(name) > 0 && number(name) < Long.parseLong(value);
            held.put(name, sooner ? values.get(name) : value);
          } else if (name.equals("deviceFence")) {
            // On NVIDIA's GPUs no other fence keeps even atomics in order.
            held.put(name, deviceFence() == Target.DeviceFence.PTX ? "ptx" : value);
          } else {
            held.put(name, String.valueOf(is(name) || Boolean.parseBoolean(value)));
          }
        });
    return with(held);
  }

  private boolean offersSubGroupsOf(String width) {
    String own = values.getOrDefault("subGroupWidth", "0");
    return !own.equals("0")
        && List.of(values.getOrDefault(OFFERED_WIDTHS, own).split(" ")).contains(width);
  }

  public Map<String, String> values() {
    return values;
  }

  public Target target() {
    int group = size("maxWorkGroupSize");
    return new Target(
        is("serialBlocks"),
        group,
        new Dim3(
            Math.min(group, size("maxWorkItemsX")),
            Math.min(group, size("maxWorkItemsY")),
            Math.min(group, size("maxWorkItemsZ"))),
        size("localMemoryBytes"),
        size("maxParameterBytes"),
        size("ptxArchitecture"),
        flags(Target.Feature.values()),
        flags(Target.Quirk.values()),
        deviceFence(),
        size("watchdogMillis"),
        slabs(),
        extensions(),
        size("subGroupWidth"));
  }

  private Set<Target.Extension> extensions() {
    Set<Target.Extension> extensions = new HashSet<>(flags(Target.Extension.values()));
    // NVIDIA's driver with no inline PTX stands in for other GPUs, whose filters differ.
    if (size("ptxArchitecture") == 0 && "ptx".equals(values.get("deviceFence"))) {
      extensions.remove(Target.Extension.EXACT_IMAGES);
    }
    return extensions;
  }

  /**
   * A slab may be only half full, so the whole memory takes twice as many as it would full ones.
   * Each is an argument of kernels, and together they get at most a quarter of the room for those.
   */
  private int slabs() {
    if (values.containsKey("slabs")) {
      return size("slabs");
    }
    long wanted = 2 * number("memoryBytes") / Math.max(1, maxBufferBytes());
    long room = Math.min(MAX_SLABS, number("maxParameterBytes") / Long.BYTES / 4);
    return (int) Math.max(Target.USUAL_SLABS, Math.min(wanted, room));
  }

  private long maxBufferBytes() {
    return Math.min(
        Math.min(number("memoryBytes"), number("maxBufferBytes")), BufferSpec.MAX_BYTES);
  }

  private Target.DeviceFence deviceFence() {
    return Target.DeviceFence.valueOf(
        values.getOrDefault("deviceFence", "atomics").toUpperCase(Locale.ROOT));
  }

  public DeviceKind kind() {
    return DeviceKind.valueOf(values.getOrDefault("kind", "gpu").toUpperCase(Locale.ROOT));
  }

  public DeviceInfo.Limits limits() {
    return new DeviceInfo.Limits(
        size("computeUnits"),
        Math.min(number("memoryBytes"), slabs() * maxBufferBytes()),
        maxBufferBytes(),
        size("maxWorkGroupSize"),
        size("localMemoryBytes"));
  }

  /** Added to the options of every build. */
  public String buildOptions() {
    return values.getOrDefault("buildOptions", "");
  }

  /** Where it is not 0, a kernel's work-group limit is worked out from its registers. */
  public int registersPerBlock() {
    return size("registersPerBlock");
  }

  /** The unit of the times that the driver gives for events. */
  public double clockNanos() {
    return Double.parseDouble(values.getOrDefault("clockNanos", "1"));
  }

  /** How results can differ from NVIDIA's. */
  public List<String> deviations() {
    List<String> deviations = new ArrayList<>();
    if (!is(Target.Feature.FP32_SUBNORMALS.name())) {
      deviations.add("Subnormal floats may be flushed to zero.");
    }
    if (is(Target.Quirk.LOOP_LIMIT.name())) {
      deviations.add("The driver ends long loops early; such a kernel fails with device_failure.");
    }
    return deviations;
  }

  private boolean is(String name) {
    return Boolean.parseBoolean(values.get(name));
  }

  private long number(String name) {
    return Long.parseLong(values.getOrDefault(name, "0"));
  }

  private int size(String name) {
    return (int) Math.min(number(name), Integer.MAX_VALUE);
  }

  private <E extends Enum<E>> Set<E> flags(E[] all) {
    return Arrays.stream(all).filter(flag -> is(flag.name())).collect(Collectors.toSet());
  }

  private static Set<String> namesOf(Enum<?>[] all) {
    return Arrays.stream(all).map(Enum::name).collect(Collectors.toUnmodifiableSet());
  }
}
