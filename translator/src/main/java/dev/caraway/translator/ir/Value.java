package dev.caraway.translator.ir;

import static java.util.Objects.requireNonNull;

import dev.caraway.translator.Position;
import dev.caraway.translator.abi.Argument;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An instruction and its result, compared by identity. */
public final class Value {
  private final int id;
  private final Op op;
  private final Type type;
  private final List<Value> operands;
  private final long immediate;
  private final @Nullable Detail detail;
  private final Position position;
  private @Nullable Block block;
  private @Nullable Value replacement;

  Value(
      int id,
      Op op,
      Type type,
      List<Value> operands,
      long immediate,
      @Nullable Detail detail,
      Position position) {
    this.id = id;
    this.op = op;
    this.type = type;
    this.operands = new ArrayList<>(operands);
    this.immediate = immediate;
    this.detail = detail;
    this.position = position;
  }

  /** Unique in its graph, and below {@link Graph#valueCount}. */
  public int id() {
    return id;
  }

  public Op op() {
    return op;
  }

  public Type type() {
    return type;
  }

  /** The operands, which may be changed in place. */
  public List<Value> operands() {
    for (int i = 0; i < operands.size(); i++) {
      operand(i);
    }
    return operands;
  }

  public Value operand(int index) {
    Value operand = operands.get(index);
    if (operand.replacement != null) {
      operand = operand.current();
      operands.set(index, operand);
    }
    return operand;
  }

  public void setOperand(int index, Value operand) {
    operands.set(index, operand);
  }

  // Unlike operands(), these do not visit every operand, of which a phi may have thousands.

  public int operandCount() {
    return operands.size();
  }

  public void addOperand(Value operand) {
    operands.add(operand);
  }

  void removeOperand(int index) {
    operands.remove(index);
  }

  public long immediate() {
    return immediate;
  }

  public @Nullable Detail detail() {
    return detail;
  }

  public <T extends Detail> T detail(Class<T> kind) {
    return kind.cast(requireNonNull(detail));
  }

  public Detail.Access access() {
    return detail(Detail.Access.class);
  }

  public boolean isLookup() {
    return Detail.Access.LOOKUP.equals(detail);
  }

  /** Whether it is a host's argument of the given kind. */
  public boolean isArgument(Argument.Kind kind) {
    return detail instanceof Detail.Passed passed && passed.argument().kind() == kind;
  }

  /** Whether it is inline PTX with the given trait. */
  public boolean has(Detail.Assembly.Trait trait) {
    return detail instanceof Detail.Assembly assembly && assembly.traits().contains(trait);
  }

  public Argument argument() {
    return detail(Detail.Passed.class).argument();
  }

  public Position position() {
    return position;
  }

  /** Whether it belongs to no block, and so is known everywhere. */
  public boolean isFloating() {
    return op == Op.CONSTANT || op == Op.ARGUMENT || op == Op.BASE;
  }

  public Block block() {
    return requireNonNull(block);
  }

  void placeIn(Block owner) {
    block = owner;
  }

  public boolean isConstant() {
    return op == Op.CONSTANT;
  }

  public boolean isConstant(long bits) {
    return op == Op.CONSTANT && immediate == (bits & type.mask());
  }

  /** Makes every user see another value. The caller takes this one out of its block. */
  public void replaceWith(Value other) {
    if (other.type != type) {
      throw new IllegalArgumentException("replacing " + type + " " + op + " with " + other.type);
    }
    replacement = other;
  }

  public boolean isReplaced() {
    return replacement != null;
  }

  /** This value, or the one that has replaced it. */
  public Value current() {
    Value last = this;
    while (last.replacement != null) {
      last = last.replacement;
    }
    for (Value link = this; link.replacement != null; ) {
      Value next = link.replacement;
      link.replacement = last;
      link = next;
    }
    return last;
  }

  @Override
  public String toString() {
    return op == Op.CONSTANT ? "0x" + Long.toHexString(immediate) : "v" + id;
  }
}
