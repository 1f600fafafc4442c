package dev.caraway.translator.ir;

import java.util.ArrayList;
import java.util.List;

/** A basic block: phis, instructions, and last of them the one that ends it. */
public final class Block {
  private final int id;
  private final List<Value> phis = new ArrayList<>();
  private final List<Value> instructions = new ArrayList<>();
  private final List<Block> predecessors = new ArrayList<>();
  private final List<Block> successors = new ArrayList<>();

  Block(int id) {
    this.id = id;
  }

  /** Unique in its graph, and below {@link Graph#blockCount}. */
  public int id() {
    return id;
  }

  public List<Value> phis() {
    return phis;
  }

  public List<Value> instructions() {
    return instructions;
  }

  public List<Block> predecessors() {
    return predecessors;
  }

  public List<Block> successors() {
    return successors;
  }

  public Block successor(int index) {
    return successors.get(index);
  }

  public Value terminator() {
    return instructions.get(instructions.size() - 1);
  }

  public boolean isEnded() {
    return !instructions.isEmpty() && terminator().op().endsBlock();
  }

  public void add(Value value) {
    value.placeIn(this);
    (value.op() == Op.PHI ? phis : instructions).add(value);
  }

  /** Adds an edge. The caller gives the successor's phis their new operands. */
  public void linkTo(Block successor) {
    successors.add(successor);
    successor.predecessors.add(this);
  }

  /** Forgets an incoming edge, and its operand in each phi. */
  public void removePredecessor(Block predecessor) {
    int index = predecessors.indexOf(predecessor);
    predecessors.remove(index);
    phis.forEach(phi -> phi.operands().remove(index));
  }

  /** Hands the outgoing edges to another block, which has none. */
  public void moveSuccessorsTo(Block heir) {
    for (Block successor : successors) {
      successor.predecessors.set(successor.predecessors.indexOf(this), heir);
      heir.successors.add(successor);
    }
    successors.clear();
  }

  @Override
  public String toString() {
    return "b" + id;
  }
}
