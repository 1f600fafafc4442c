package dev.caraway.executor;

import java.util.Locale;

/** Whether a device takes work. */
public enum DeviceState {
  READY,
  /** It failed a probe, and is probed again until it passes. */
  SET_ASIDE,
  /** It finishes what it has, and takes nothing new. */
  DRAINING,
  /** Its host cannot be reached. */
  OFFLINE;

  /** The state as clients see it. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
