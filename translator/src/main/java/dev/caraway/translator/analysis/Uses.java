package dev.caraway.translator.analysis;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The users of each value. */
public final class Uses {
  private final int[] start;
  private final List<Value> users;

  public Uses(Graph graph) {
    List<Value> values = new ArrayList<>();
    for (Block block : graph.blocks()) {
      values.addAll(block.phis());
      values.addAll(block.instructions());
    }
    start = new int[graph.valueCount() + 1];
    values.forEach(user -> user.operands().forEach(operand -> start[operand.id()]++));
    for (int i = 1; i < start.length; i++) {
      start[i] += start[i - 1];
    }
    Value[] all = new Value[start[start.length - 1]];
    values.forEach(user -> user.operands().forEach(operand -> all[--start[operand.id()]] = user));
    users = Arrays.asList(all);
  }

  public int count(Value value) {
    return start[value.id() + 1] - start[value.id()];
  }

  /** One entry for each operand that is the value. */
  public List<Value> of(Value value) {
    return users.subList(start[value.id()], start[value.id() + 1]);
  }
}
