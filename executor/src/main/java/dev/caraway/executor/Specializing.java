package dev.caraway.executor;

/** When a kernel is built again for the arguments of its launches. */
public enum Specializing {
  NEVER,
  /** In the background, once launches repeat. The variant is kept unless it is slower. */
  WHEN_HOT,
  /** Before a launch runs, so that a driver can be tested on specialised code. */
  AT_ONCE
}
