package dev.caraway.translator.pass;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Detail;
import dev.caraway.translator.ir.Graph;
import dev.caraway.translator.ir.Rewriter;
import dev.caraway.translator.ir.Value;
import dev.caraway.translator.lower.ImageFetch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Asks the host for an image of each texture whose object is a parameter. Others get none. */
public final class PassImages {
  /** OpenCL promises a kernel 16 samplers. */
  private static final int MAX_IMAGES = 16;

  private static final int ARGUMENTS_PER_IMAGE = 3;

  private PassImages() {}

  public static boolean asksForImage(Value value) {
    return new Detail.Callee(ImageFetch.FORMAT).equals(value.detail());
  }

  public static void run(Graph graph, ArgumentBudget budget) {
    Set<Argument> passed = new HashSet<>();
    Rewriter.rewrite(
        graph,
        (builder, value) -> {
          if (!asksForImage(value)) {
            return null;
          } else if (!value.operand(0).isArgument(Argument.Kind.PARAMETER)) {
            return List.of(builder.i32(0));
          }
          int axes = (int) value.operand(1).immediate();
          Argument format =
              new Argument(
                  Argument.Kind.IMAGE_FORMAT, null, value.operand(0).argument().index(), axes);
          boolean hasRoom =
              passed.contains(format)
                  || (passed.size() < MAX_IMAGES
                      && budget.take(ARGUMENTS_PER_IMAGE)
                      && passed.add(format));
          return List.of(hasRoom ? builder.argument(format) : builder.i32(0));
        });
  }
}
