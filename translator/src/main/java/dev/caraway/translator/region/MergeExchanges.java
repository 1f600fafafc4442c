package dev.caraway.translator.region;

import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Builder;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Op;
import dev.caraway.translator.ir.Value;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lets shuffles that do not need each other's results share one exchange, and so one barrier. */
final class MergeExchanges {
  private final Builder builder;
  private final int maxWords;

  /** The exchange that waits to be merged into the next. */
  private @Nullable Exchange held;

  /** Its readers and what depends on them, in order. */
  private final Set<Value> dependents = new LinkedHashSet<>();

  private MergeExchanges(Graph graph, int maxWords) {
    builder = new Builder(graph);
    this.maxWords = maxWords;
  }

  /** The kernel must be in lockstep: lanes that met at different places could merge differently. */
  static void run(Graph graph, int maxWords) {
    graph.blocks().forEach(new MergeExchanges(graph, maxWords)::visit);
  }

  private void visit(Block block) {
    Map<Value, Exchange> exchanges = new HashMap<>();
    Exchange.allIn(block).stream()
        .filter(MergeExchanges::isOnlyPeekedAt)
        .forEach(one -> exchanges.put(one.sync(), one));
    List<Value> instructions = List.copyOf(block.instructions());
    block.instructions().clear();
    for (Value value : instructions) {
      Exchange next = exchanges.get(value);
      if (next != null) {
        held = held != null && mayJoin(held, next) ? join(held, next) : release(block, next);
      } else if (held != null
          && (value.op() == Op.PEEK || (value.op().isPure() && depends(value)))) {
        dependents.add(value);
      } else {
        held = value.op().isPure() ? held : release(block, null);
        block.add(value);
      }
    }
  }

  private static boolean isOnlyPeekedAt(Exchange exchange) {
    return !exchange.readers().isEmpty()
        && exchange.readers().stream()
            .allMatch(reader -> reader.op() == Op.PEEK && reader.operand(1).isConstant());
  }

  private boolean depends(Value value) {
    return value.operands().stream().anyMatch(dependents::contains);
  }

  private boolean mayJoin(Exchange first, Exchange next) {
    return first.mask().equals(next.mask())
        && first.words().size() + next.words().size() <= maxWords
        && !depends(next.sync());
  }

  /** The later exchange keeps its words' places, since it may have readers in other blocks. */
  private Exchange join(Exchange first, Exchange next) {
    int before = next.words().size();
    first
        .readers()
        .forEach(peek -> peek.setOperand(1, builder.i32(before + peek.operand(1).immediate())));
    first.words().forEach(next.sync()::addOperand);
    next.readers().addAll(first.readers());
    return next;
  }

  private @Nullable Exchange release(Block block, @Nullable Exchange next) {
    if (held != null) {
      block.add(held.sync());
      dependents.forEach(block::add);
      dependents.clear();
    }
    return next;
  }
}
