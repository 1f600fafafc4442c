package dev.caraway.translator;

/** A place in a user's file. Lines and columns count from 1; column 0 means the whole line. */
public record Position(String file, int line, int column) {
  @Override
  public String toString() {
    return file + ":" + line + (column > 0 ? ":" + column : "");
  }
}
