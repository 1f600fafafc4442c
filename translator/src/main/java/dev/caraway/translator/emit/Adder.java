package dev.caraway.translator.emit;

import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Status;
import dev.caraway.translator.abi.TermQueues;
import java.util.List;
import java.util.stream.Collectors;

/** Prints the kernel that empties another's {@link TermQueues}. */
final class Adder {
  private Adder() {}

  static String print(String entry, TermQueues queues, Declarations declarations) {
    Target target = declarations.target;
    boolean counted = target.watchdogMillis() > 0;
    boolean wide = queues.termBytes() == Double.BYTES;
    String parameters =
        queues.adderArguments(counted).stream()
            .map(declarations::declare)
            .collect(Collectors.joining(",\n    "));
    String count =
        "%s if (item == 0) atomic_add((__global uint *)status + %d + counter, items);"
            .formatted(Statements.BARRIER, Status.FINISHED);
    return SupportCode.load("adder", "global")
        .replace("$NAME", TermQueues.adderOf(entry))
        .replace("$PARAMETERS", parameters)
        .replace("$DEPTH", Integer.toString(queues.maxDepth()))
        .replace("$REAL", wide ? "double" : "float")
        .replace("$BITS", wide ? "ulong" : "uint")
        .replace("$TERM_BITS", wide ? "upsample(entry[2], entry[1])" : "entry[1]")
        .replace("$ATOMIC", wide ? "atom" : "atomic")
        .replace("$FLUSH", wide ? "" : declarations.function("f32_flush"))
        .replace("$TARGET", choice(queues.targets()))
        .replace("$COUNT", counted ? count : "");
  }

  private static String choice(List<Anchor> targets) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < targets.size(); i++) {
      text.append(i + 1 < targets.size() ? "(key & 3) == " + i + " ? " : "")
          .append(Declarations.nameOf(Argument.of(Argument.Kind.ANCHOR_SLAB, targets.get(i))))
          .append(" + ")
          .append(Declarations.nameOf(Argument.of(Argument.Kind.ANCHOR_OFFSET, targets.get(i))))
          .append(i + 1 < targets.size() ? " : " : "");
    }
    return text.toString();
  }
}
