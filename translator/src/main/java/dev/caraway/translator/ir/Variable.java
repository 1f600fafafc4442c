package dev.caraway.translator.ir;

/** A mutable variable, compared by identity. It reads as zero until it is set. */
public final class Variable implements Detail {
  private final Type type;

  public Variable(Type type) {
    this.type = type;
  }

  public Type type() {
    return type;
  }

  @Override
  public String toString() {
    return "variable";
  }
}
