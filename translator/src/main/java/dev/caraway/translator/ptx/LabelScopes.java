package dev.caraway.translator.ptx;

import dev.caraway.translator.Position;
import dev.caraway.translator.TranslationException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The labels of one function. A label belongs to its block, and may be used before it appears. */
final class LabelScopes {
  private record Use(String name, Position position, List<Integer> ids, int index) {}

  private record Block(Map<String, Integer> labels, List<Use> uses) {}

  private final Deque<Block> open = new ArrayDeque<>();
  private int count;

  void enter() {
    open.push(new Block(new HashMap<>(), new ArrayList<>()));
  }

  void leave() {
    Block block = open.pop();
    for (Use use : block.uses) {
      Integer id = block.labels.get(use.name);
      if (id != null) {
        use.ids.set(use.index, id);
      } else if (open.isEmpty()) {
        throw TranslationException.malformed(
            use.position, "the label " + Lexer.quote(use.name) + " is not defined");
      } else {
        open.element().uses.add(use);
      }
    }
  }

  Statement.Label define(String name, Position position) {
    if (open.element().labels.put(name, count) != null) {
      throw Scopes.duplicate(name, position);
    }
    return new Statement.Label(count++);
  }

  /** Appends a label's id to a list. It is right once the function's last block has been left. */
  void use(String name, Position position, List<Integer> ids) {
    open.element().uses.add(new Use(name, position, ids, ids.size()));
    ids.add(-1);
  }
}
