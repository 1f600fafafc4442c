package dev.caraway.executor;

/**
 * What the pool has given a device.
 *
 * @param queued the waiting jobs that the device could take, its sessions' included
 * @param memoryBytes what its sessions and running jobs hold
 */
public record DeviceLoad(int running, int queued, int sessions, long memoryBytes) {}
