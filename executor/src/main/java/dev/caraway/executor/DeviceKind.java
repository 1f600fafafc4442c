package dev.caraway.executor;

import java.util.Locale;

/** What sort of processor a device is. */
public enum DeviceKind {
  GPU,
  CPU,
  ACCELERATOR;

  /** The kind as clients see it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
