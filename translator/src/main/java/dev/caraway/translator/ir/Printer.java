package dev.caraway.translator.ir;

import java.util.stream.Stream;

/** Prints a graph for people who debug the translator. */
public final class Printer {
  private Printer() {}

  public static String print(Graph graph) {
    StringBuilder text = new StringBuilder();
    for (Block block : graph.blocks()) {
      text.append(block)
          .append(": from ")
          .append(block.predecessors())
          .append(" to ")
          .append(block.successors())
          .append('\n');
      Stream.concat(block.phis().stream(), block.instructions().stream())
          .forEach(value -> text.append("  ").append(print(value)).append('\n'));
    }
    return text.toString();
  }

  public static String print(Value value) {
    return (value.type() == Type.VOID ? "" : value + " = " + value.type() + " ")
        + value.op()
        + (value.immediate() == 0 ? "" : "#" + value.immediate())
        + " "
        + value.operands().stream()
            .map(operand -> operand.op() == Op.ARGUMENT ? operand.argument() : operand)
            .toList()
        + (value.detail() == null ? "" : " " + value.detail());
  }
}
