package dev.caraway.translator.emit;

import dev.caraway.translator.TranslationException;
import dev.caraway.translator.analysis.Loops;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Dominators;
import dev.caraway.translator.ir.Op;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Prints control flow as loops and {@code if}s, along the dominator tree, with a {@code goto} only
 * where those cannot say it.
 */
final class StructuredFlow {
  /** Compilers limit how deep braces nest. */
  private static final int MAX_DEPTH = 40;

  /** The innermost loop being printed, and the block that leaving it leads to. */
  private record Loop(Block header, @Nullable Block after) {}

  private final Dominators dominators;
  private final Loops loops;
  private final Statements statements;
  private final Lines lines;

  /** Blocks printed at the only edge that leads to them. */
  private final Set<Block> inline = new HashSet<>();

  /** Blocks printed after their dominator's own code. */
  private final Map<Block, List<Block>> following = new HashMap<>();

  /** Blocks printed after a loop, by its header. */
  private final Map<Block, List<Block>> afterLoop = new HashMap<>();

  StructuredFlow(Dominators dominators, Statements statements, Lines lines) {
    this.dominators = dominators;
    this.statements = statements;
    this.lines = lines;
    loops = new Loops(dominators);
    dominators.order().stream().skip(1).forEach(this::place);
  }

  private void place(Block block) {
    Block parent = dominators.parent(block);
    Block left = null;
    for (Block loop = loops.headerOf(parent);
        loop != null && !loops.contains(loop, block);
        loop = loops.parentOf(loop)) {
      left = loop;
    }
    long ways =
        block.predecessors().stream().filter(from -> !dominators.dominates(block, from)).count();
    if (ways == 1 && (left == null || isFaultReport(block))) {
      inline.add(block);
    } else {
      (left == null ? following : afterLoop)
          .computeIfAbsent(left == null ? parent : left, unused -> new ArrayList<>())
          .add(block);
    }
  }

  /** A few instructions on the way to a block that ends the kernel. */
  private boolean isFaultReport(Block block) {
    return dominators.weight(block) == 1
        && block.instructions().size() <= 6
        && block.successors().stream()
            .allMatch(
                next ->
                    next.successors().isEmpty()
                        && (next.predecessors().size() > 2
                            || next.instructions().stream()
                                .anyMatch(value -> value.op() == Op.PROCEDURE)));
  }

  void print() {
    print(List.of(dominators.order().get(0)), null, null);
  }

  /** Prints blocks and all that they dominate. Falling off the end leads to {@code next}. */
  private void print(List<Block> blocks, @Nullable Block next, @Nullable Loop loop) {
    Deque<Block> rest = new ArrayDeque<>(blocks);
    while (!rest.isEmpty()) {
      Block block = rest.pop();
      lines.label(block);
      boolean header = loops.isHeader(block);
      pushAll(rest, (header ? afterLoop : following).getOrDefault(block, List.of()));
      Block then = rest.isEmpty() ? next : rest.peek();
      if (header) {
        printLoop(block, then);
      } else {
        pushAll(rest, printOwn(block, then, loop));
      }
    }
  }

  private static void pushAll(Deque<Block> rest, List<Block> blocks) {
    for (int i = blocks.size() - 1; i >= 0; i--) {
      rest.push(blocks.get(i));
    }
  }

  private void printLoop(Block header, @Nullable Block after) {
    if (lines.depth() > 2 * MAX_DEPTH) {
      throw TranslationException.tooLarge(
          header.terminator().position(), "loops and branches nest deeper than " + 2 * MAX_DEPTH);
    }
    for (Block from : header.predecessors()) {
      if (dominators.dominates(header, from)
          && from.terminator().detail() instanceof Detail.Lanes lanes) {
        lines.addAll(LoopHints.of(lanes));
      }
    }
    lines.open("for (;;)");
    Loop loop = new Loop(header, after);
    List<Block> body = following.getOrDefault(header, List.of());
    List<Block> rest =
        new ArrayList<>(printOwn(header, body.isEmpty() ? header : body.get(0), loop));
    rest.addAll(body);
    print(rest, header, loop);
    lines.close("");
  }

  /** Prints a block's code and its jumps. Returns the block that must be printed next, if any. */
  private List<Block> printOwn(Block block, @Nullable Block next, @Nullable Loop loop) {
    lines.addAll(statements.of(block));
    if (block.successors().isEmpty()) {
      lines.add("return;");
      return List.of();
    } else if (block.successors().size() == 1) {
      return printEdge(block, block.successor(0), next, loop);
    }
    int first = weight(block, block.successor(0)) <= weight(block, block.successor(1)) ? 0 : 1;
    Block light = block.successor(first);
    Block heavy = block.successor(1 - first);
    boolean roomy = lines.depth() < MAX_DEPTH;
    if (roomy && fallsThrough(block, light, next)) {
      lines.open("if (" + statements.condition(block, first == 1) + ")");
      print(printEdge(block, heavy, next, loop), next, loop);
      lines.close("");
      return List.of();
    }
    if (!isInline(block, heavy) && light.equals(next) && loop != null && heavy.equals(loop.after)) {
      first = 1 - first;
      light = block.successor(first);
      heavy = block.successor(1 - first);
    }
    boolean balanced =
        roomy && (isInline(block, light) ? !isFaultReport(light) : light.equals(next));
    Block afterLight = balanced ? next : null;
    lines.open("if (" + statements.condition(block, first == 0) + ")");
    print(printEdge(block, light, afterLight, loop), afterLight, loop);
    if (balanced) {
      lines.otherwise();
      print(printEdge(block, heavy, next, loop), next, loop);
    }
    lines.close("");
    return balanced ? List.of() : printEdge(block, heavy, next, loop);
  }

  private boolean isInline(Block from, Block to) {
    return inline.contains(to) && !dominators.dominates(to, from);
  }

  private int weight(Block from, Block to) {
    return isInline(from, to) ? dominators.weight(to) : 0;
  }

  private boolean fallsThrough(Block from, Block to, @Nullable Block next) {
    return to.equals(next) && statements.onEdge(from, to).isEmpty();
  }

  private List<Block> printEdge(Block from, Block to, @Nullable Block next, @Nullable Loop loop) {
    lines.addAll(statements.onEdge(from, to));
    if (isInline(from, to)) {
      return List.of(to);
    } else if (to.equals(next)) {
      return List.of();
    } else if (loop != null && to.equals(loop.header)) {
      lines.add("continue;");
    } else if (loop != null && to.equals(loop.after)) {
      lines.add("break;");
    } else {
      lines.jumpTo(to);
    }
    return List.of();
  }
}
