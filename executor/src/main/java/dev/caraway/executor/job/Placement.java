package dev.caraway.executor.job;

import dev.caraway.executor.DeviceInfo;
import dev.caraway.executor.DeviceKind;
import org.jspecify.annotations.Nullable;

/**
 * Which devices will do.
 *
 * @param device one device's id
 * @param memoryBytes the least memory that the device has in all
 */
public record Placement(@Nullable String device, @Nullable DeviceKind kind, long memoryBytes) {
  public static final Placement ANY = new Placement(null, null, 0);

  public boolean allows(DeviceInfo candidate) {
    return (device == null || device.equals(candidate.id()))
        && (kind == null || kind == candidate.kind())
        && memoryBytes <= candidate.limits().memoryBytes();
  }
}
