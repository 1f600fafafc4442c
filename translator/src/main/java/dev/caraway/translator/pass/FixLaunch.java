package dev.caraway.translator.pass;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Block;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Value;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes as constants what a program may assume about its launches. */
public final class FixLaunch {
  private FixLaunch() {}

  public static void run(Graph graph, @Nullable Dim3 block, Map<Argument, Long> arguments) {
    if (block == null) {
      return;
    }
    for (Block owner : graph.blocks()) {
      for (Value user :
          Stream.concat(owner.phis().stream(), owner.instructions().stream()).toList()) {
        user.operands().replaceAll(operand -> fixed(graph, operand, block, arguments));
      }
    }
  }

  private static Value fixed(Graph graph, Value value, Dim3 block, Map<Argument, Long> arguments) {
    Long known =
        switch (value.op()) {
          case ARGUMENT -> arguments.get(value.argument());
          case BLOCK_SIZE -> Long.valueOf(block.get((int) value.immediate()));
          case THREAD_INDEX -> block.get((int) value.immediate()) == 1 ? Long.valueOf(0) : null;
          default -> null;
        };
    return known == null ? value : graph.constant(value.type(), known);
  }
}
