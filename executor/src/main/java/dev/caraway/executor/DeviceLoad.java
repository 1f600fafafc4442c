package dev.caraway.executor;

/**
 * What the pool has given a device.
 *
 * @param queued the waiting jobs that the device could take, its sessions' included
 * @param memoryBytes what its sessions and running jobs hold
 */
public record DeviceLoad(int running, int queued, int sessions, long memoryBytes) {
  public static final DeviceLoad NONE = new DeviceLoad(0, 0, 0, 0);

  public DeviceLoad plus(DeviceLoad other) {
    return new DeviceLoad(
        running + other.running,
        queued + other.queued,
        sessions + other.sessions,
        memoryBytes + other.memoryBytes);
  }
}
