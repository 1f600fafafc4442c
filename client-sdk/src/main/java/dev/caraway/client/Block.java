package dev.caraway.client;

/** How many threads each block has along each axis. */
public record Block(int x, int y, int z) {
  /** A row of threads. */
  public static Block of(int x) {
    return new Block(x, 1, 1);
  }

  /** A rectangle of threads. */
  public static Block of(int x, int y) {
    return new Block(x, y, 1);
  }

  /** A box of threads. */
  public static Block of(int x, int y, int z) {
    return new Block(x, y, z);
  }
}
