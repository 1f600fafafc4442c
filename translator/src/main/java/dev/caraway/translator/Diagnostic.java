package dev.caraway.translator;

/** One compiler message. */
public record Diagnostic(String file, int line, int column, String message) {
  public Diagnostic(Position position, String message) {
    this(position.file(), position.line(), position.column(), message);
  }

  @Override
  public String toString() {
    return new Position(file, line, column) + ": " + message;
  }
}
