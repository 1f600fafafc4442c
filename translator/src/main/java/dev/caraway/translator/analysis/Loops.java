package dev.caraway.translator.analysis;

import dev.caraway.translator.Cancellation;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Dominators;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The natural loops of a graph, each known by its header. */
public final class Loops {
  private final Map<Block, Block> innermost = new HashMap<>();
  private final Map<Block, Block> parents = new HashMap<>();

  public Loops(Dominators dominators) {
    List<Block> order = dominators.order();
    for (int i = order.size() - 1; i >= 0; i--) {
      Block header = order.get(i);
      Deque<Block> work = new ArrayDeque<>();
      header.predecessors().stream()
          .filter(from -> dominators.dominates(header, from))
          .forEach(work::add);
      if (!work.isEmpty()) {
        innermost.put(header, header);
      }
      while (!work.isEmpty()) {
        Cancellation.check();
        Block block = work.pop();
        Block inner = innermost.putIfAbsent(block, header);
        Block outer = inner == null ? block : outermost(inner);
        if (!outer.equals(header)) {
          if (inner != null) {
            parents.put(outer, header);
          }
          work.addAll(outer.predecessors());
        }
      }
    }
  }

  private Block outermost(Block header) {
    Block outer = header;
    for (Block parent = parents.get(outer); parent != null; parent = parents.get(outer)) {
      outer = parent;
    }
    return outer;
  }

  public boolean isHeader(Block block) {
    return block.equals(innermost.get(block));
  }

  /** The innermost loop that holds a block. */
  public @Nullable Block headerOf(Block block) {
    return innermost.get(block);
  }

  public @Nullable Block parentOf(Block header) {
    return parents.get(header);
  }

  /** Whether a way from a block leads out of the innermost loop that holds it. */
  public boolean mayLeave(Block block) {
    Block header = innermost.get(block);
    return header != null && block.successors().stream().anyMatch(to -> !contains(header, to));
  }

  public boolean contains(Block header, Block block) {
    Block loop = innermost.get(block);
    while (loop != null && !loop.equals(header)) {
      loop = parents.get(loop);
    }
    return loop != null;
  }
}
