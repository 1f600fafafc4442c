package dev.caraway.translator;

/** The extent of a grid, a block or a work-group. */
public record Dim3(int x, int y, int z) {
  public static final Dim3 ONE = new Dim3(1, 1, 1);

  public int get(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }

  public long volume() {
    return (long) x * y * z;
  }

  public boolean fitsIn(Dim3 limit) {
    return x <= limit.x && y <= limit.y && z <= limit.z;
  }
}
