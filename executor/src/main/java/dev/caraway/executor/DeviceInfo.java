package dev.caraway.executor;

import dev.caraway.translator.Target;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A device as clients see it.
 *
 * @param id the same after a restart, and unique among hosts with different names
 * @param fingerprint equal where built kernels can be shared
 * @param deviations how results can differ from NVIDIA's, a sentence each
 * @param target what code is generated for
 */
public record DeviceInfo(
    String id,
    String name,
    DeviceKind kind,
    String host,
    DeviceState state,
    String fingerprint,
    String platform,
    String driverVersion,
    @Nullable String profile,
    Limits limits,
    List<String> deviations,
    Target target) {

  /** What the device offers, after any profile and overrides. */
  public record Limits(
      int computeUnits,
      long memoryBytes,
      long maxBufferBytes,
      int maxWorkGroupSize,
      int localMemoryBytes) {}

  public DeviceInfo withState(DeviceState newState) {
    return new DeviceInfo(
        id,
        name,
        kind,
        host,
        newState,
        fingerprint,
        platform,
        driverVersion,
        profile,
        limits,
        deviations,
        target);
  }
}
