package dev.caraway.executor.worker;

/** The device has no room for a buffer. Nothing was changed. */
final class NoRoom extends Exception {
  private static final long serialVersionUID = 1;

  NoRoom(long bytes) {
    super("no room for " + bytes + " more bytes");
  }
}
