package dev.caraway.client;

/** How many blocks a launch has along each axis. */
public record Grid(int x, int y, int z) {
  /** A row of blocks. */
  public static Grid of(int x) {
    return new Grid(x, 1, 1);
  }

  /** A rectangle of blocks. */
  public static Grid of(int x, int y) {
    return new Grid(x, y, 1);
  }

  /** A box of blocks. */
  public static Grid of(int x, int y, int z) {
    return new Grid(x, y, z);
  }

  /** The fewest blocks that give a thread to each of {@code count} elements. */
  public static Grid covering(long count, Block block) {
    return of(blocks(count, block.x()));
  }

  /** The fewest blocks that give a thread to each cell of a rectangle. */
  public static Grid covering(long width, long height, Block block) {
    return of(blocks(width, block.x()), blocks(height, block.y()));
  }

  private static int blocks(long count, int threads) {
    return Math.toIntExact((count + threads - 1) / threads);
  }
}
