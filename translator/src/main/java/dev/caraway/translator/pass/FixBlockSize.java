package dev.caraway.translator.pass;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Rewriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the block's extents as constants, where only one block is allowed. */
public final class FixBlockSize {
  private FixBlockSize() {}

  public static void run(Graph graph, @Nullable Dim3 block) {
    if (block == null) {
      return;
    }
    Rewriter.rewrite(
        graph,
        (builder, value) ->
            switch (value.op()) {
              case BLOCK_SIZE -> List.of(builder.i32(block.get((int) value.immediate())));
              case THREAD_INDEX ->
                  block.get((int) value.immediate()) == 1 ? List.of(builder.i32(0)) : null;
              default -> null;
            });
  }
}
