package dev.caraway.executor.wire;

/**
 * The device that a worker serves, and the limits to keep to.
 *
 * @param name what the device must still be called, in case the driver's list has changed
 * @param hostMemory whether device memory is the worker's own, so that mapping it costs nothing and
 *     it never holds another process's data
 */
public record DeviceChoice(
    int platformIndex,
    int deviceIndex,
    String name,
    long memoryBytes,
    long maxBufferBytes,
    int computeUnits,
    boolean hostMemory) {

  public static DeviceChoice read(FrameReader in) {
    return new DeviceChoice(
        in.getInt(),
        in.getInt(),
        in.getString(),
        in.getLong(),
        in.getLong(),
        in.getInt(),
        in.getBoolean());
  }

  public void write(FrameWriter out) {
    out.putInt(platformIndex).putInt(deviceIndex).putString(name).putLong(memoryBytes);
    out.putLong(maxBufferBytes).putInt(computeUnits).putBoolean(hostMemory);
  }
}
