package dev.caraway.translator.emit;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Verifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Prints a kernel. */
public final class OpenClEmitter {
  private static final int NAMES_PER_LINE = 12;

  /**
   * @param definitions what must come before the kernel
   * @param called the library's functions that it calls
   */
  public record Output(
      List<String> definitions, String kernel, List<Argument> arguments, Set<String> called) {}

  /**
   * @param workGroup the only work-group that it is launched with, if there is one
   * @param distinctAnchors whether no two anchors lead to the same allocation
   * @param loopLimitFault the fault to report when a driver cuts a loop short, or 0
   */
  public record Heading(
      String entry, @Nullable Dim3 workGroup, boolean distinctAnchors, int loopLimitFault) {}

  private OpenClEmitter() {}

  public static Output emit(
      Verifier.Verified code, Heading heading, Target target, KernelOptions options) {
    Declarations declarations = new Declarations(code.graph(), target, heading.distinctAnchors());
    Statements statements = new Statements(declarations, code.graph(), code.dominators().order());
    Lines lines = new Lines();
    if (target.has(Target.Quirk.NO_GOTO) || heading.loopLimitFault() != 0) {
      new FlatFlow(code.dominators(), statements, lines).print();
    } else {
      new StructuredFlow(code.dominators(), statements, lines, target.serialBlocks()).print();
    }
    if (heading.loopLimitFault() != 0) {
      lines.add(canary(declarations, heading.loopLimitFault()));
    }
    // OpenCL hosts differ on kernels with no arguments.
    declarations.argument(Argument.of(Argument.Kind.GRID, 0));

    StringBuilder text = new StringBuilder("__kernel ");
    Dim3 group = heading.workGroup();
    if (group != null) {
      text.append(
          "__attribute__((reqd_work_group_size("
              + group.x()
              + ", "
              + group.y()
              + ", "
              + group.z()
              + ")))\n");
    }
    text.append("void ").append(heading.entry());
    text.append(
        declarations.arguments().stream()
            .map(declarations::declare)
            .collect(Collectors.joining(",\n    ", "(\n    ", ") {\n")));
    declarations.locals().forEach(local -> text.append("  ").append(local).append('\n'));
    statements.variables().forEach((type, names) -> declare(text, type, names));
    lines.appendTo(text);
    return new Output(
        declarations.definitions(options),
        text.append("}\n").toString(),
        declarations.arguments(),
        declarations.called());
  }

  private static String canary(Declarations declarations, int fault) {
    Space status = new Space.Passed(Argument.Kind.STATUS);
    String step = declarations.argument(Argument.of(Argument.Kind.STEP));
    return declarations.procedure("fault_if_loops_were_cut", status)
        + "((__global uint *)"
        + declarations.baseOf(status)
        + ", "
        + fault
        + ", "
        + step
        + ", pc);";
  }

  private static void declare(StringBuilder text, String type, List<String> names) {
    for (int i = 0; i < names.size(); i += NAMES_PER_LINE) {
      text.append("  ").append(type).append(' ');
      text.append(String.join(", ", names.subList(i, Math.min(names.size(), i + NAMES_PER_LINE))))
          .append(";\n");
    }
  }
}
