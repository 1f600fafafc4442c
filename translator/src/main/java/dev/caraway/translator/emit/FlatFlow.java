package dev.caraway.translator.emit;

import dev.caraway.translator.analysis.Components;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Dominators;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Prints control flow with no {@code goto}, for fragile compilers: each block stands under a guard
 * {@code if (pc == n)}, and only loops nest.
 */
final class FlatFlow {
  /** Deeper loops share the one around them. */
  private static final int MAX_NESTING = 8;

  /** A block, or a loop of parts. */
  private record Part(Block first, List<Part> body, int start, int end) {}

  private final Dominators order;
  private final Statements statements;
  private final Lines lines;

  /** From 1; the work-item is done at 0. */
  private final Map<Block, Integer> numbers = new HashMap<>();

  FlatFlow(Dominators order, Statements statements, Lines lines) {
    this.order = order;
    this.statements = statements;
    this.lines = lines;
  }

  void print() {
    List<Part> parts = arrange(order.order(), null, 0);
    lines.add("uint pc = 1;");
    parts.forEach(this::print);
  }

  private List<Part> arrange(List<Block> blocks, @Nullable Block header, int depth) {
    Set<Block> inside = new HashSet<>(blocks);
    inside.remove(header);
    Function<Block, List<Block>> successors =
        block ->
            depth > MAX_NESTING
                ? List.of()
                : block.successors().stream().filter(inside::contains).toList();
    List<List<Block>> components =
        depth > MAX_NESTING
            ? blocks.stream().map(List::of).toList()
            : Components.of(blocks, successors);
    List<Part> parts = new ArrayList<>();
    for (List<Block> component : components) {
      List<Block> sorted = component.stream().sorted(Comparator.comparingInt(order::rank)).toList();
      int start = numbers.size() + 1;
      List<Part> body = List.of();
      if (Components.isCycle(component, successors)) {
        body = arrange(sorted, sorted.get(0), depth + 1);
      } else {
        numbers.put(sorted.get(0), start);
      }
      parts.add(new Part(sorted.get(0), body, start, numbers.size()));
    }
    return parts;
  }

  private void print(Part part) {
    if (!part.body.isEmpty()) {
      lines.open("while (pc >= " + part.start + " && pc <= " + part.end + ")");
      part.body.forEach(this::print);
      lines.close("");
      return;
    }
    Block block = part.first;
    lines.open("if (pc == " + part.start + ")");
    lines.addAll(statements.of(block));
    if (block.successors().size() == 2) {
      lines.open("if (" + statements.condition(block, true) + ")");
      printEdge(block, block.successor(0));
      lines.otherwise();
      printEdge(block, block.successor(1));
      lines.close("");
    } else if (block.successors().size() == 1) {
      printEdge(block, block.successor(0));
    } else {
      lines.add("pc = 0;");
    }
    lines.close("");
  }

  private void printEdge(Block from, Block to) {
    lines.addAll(statements.onEdge(from, to));
    lines.add("pc = " + numbers.get(to) + ";");
  }
}
