package dev.caraway.translator.emit;

import dev.caraway.translator.ir.Block;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Indented lines of code. A label is printed only if something jumps to it. */
final class Lines {
  private record Line(int depth, String text, @Nullable Block label) {}

  private final List<Line> lines = new ArrayList<>();
  private final Set<Block> targets = new HashSet<>();
  private int depth = 1;

  int depth() {
    return depth;
  }

  void add(String text) {
    lines.add(new Line(depth, text, null));
  }

  void addAll(Collection<String> texts) {
    texts.forEach(this::add);
  }

  void open(String text) {
    add(text + " {");
    depth++;
  }

  void close(String suffix) {
    depth--;
    add("}" + suffix);
  }

  void otherwise() {
    close(" else {");
    depth++;
  }

  void label(Block block) {
    lines.add(new Line(depth - 1, block + ":;", block));
  }

  void jumpTo(Block block) {
    targets.add(block);
    add("goto " + block + ";");
  }

  void appendTo(StringBuilder text) {
    for (Line line : lines) {
      if (line.label == null || targets.contains(line.label)) {
        text.append("  ".repeat(line.depth)).append(line.text).append('\n');
      }
    }
  }
}
