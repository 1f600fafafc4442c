package dev.caraway.cluster.protocol;

/**
 * What the server that started last has said of the cluster.
 *
 * @param format the layout of all that is stored
 */
public record Charter(int format, String version) {
  public static final String KEY = "charter";
  public static final Charter CURRENT = new Charter(1, Version.CURRENT);
}
