package dev.caraway.client;

/** What sort of processor a device is. */
public enum DeviceKind {
  GPU,
  CPU,
  ACCELERATOR
}
