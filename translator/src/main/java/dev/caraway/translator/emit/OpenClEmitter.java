package dev.caraway.translator.emit;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.TermQueues;
import dev.caraway.translator.ir.Space;
import dev.caraway.translator.ir.Verifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints a kernel. */
public final class OpenClEmitter {
  private static final int NAMES_PER_LINE = 12;

  /**
   * A kernel as text.
   *
   * @param definitions what must come before the kernel
   * @param called the library's functions that it calls
   * @param language its version of OpenCL C, as {@code -cl-std} takes it
   */
  public record Output(
      List<String> definitions,
      String kernel,
      List<Argument> arguments,
      Set<String> called,
      String language) {}

  /**
   * What a kernel's graph does not say about it.
   *
   * @param workGroup the only work-group that it is launched with, if there is one
   * @param distinctAnchors whether no two anchors lead to the same allocation
   * @param loopLimitFault the fault to report when a driver cuts a loop short, or 0
   * @param nextPhase if the code is one phase of a work-item, the word that is 0 after the last
   * @param isInFunction whether the code is a function that the kernel calls, as a phase must be
   */
  public record Heading(
      String entry,
      @Nullable Dim3 workGroup,
      boolean distinctAnchors,
      int loopLimitFault,
      Space.@Nullable Slots nextPhase,
      boolean isInFunction,
      TermQueues termQueues) {}

  private OpenClEmitter() {}

  public static Output emit(
      Verifier.Verified code, Heading heading, Target target, KernelOptions options) {
    Declarations declarations = new Declarations(code.graph(), target, heading);
    Statements statements = new Statements(declarations, code.graph(), code.dominators().order());
    Lines lines = new Lines();
    if (target.has(Target.Quirk.NO_GOTO) || heading.loopLimitFault() != 0) {
      new FlatFlow(code.dominators(), statements, lines).print();
    } else {
      new StructuredFlow(code.dominators(), statements, lines).print();
    }
    if (heading.loopLimitFault() != 0) {
      lines.add(canary(declarations, heading.loopLimitFault()));
    }
    // OpenCL hosts differ on kernels with no arguments.
    declarations.argument(Argument.of(Argument.Kind.GRID, 0));

    StringBuilder body = new StringBuilder();
    declarations.pointers().forEach(pointer -> body.append("  ").append(pointer).append('\n'));
    statements.variables().forEach((type, names) -> declare(body, type, List.copyOf(names)));
    lines.appendTo(body);
    Space.Slots nextPhase = heading.nextPhase();
    String text =
        !heading.isInFunction()
            ? kernel(heading, declarations, body)
            : phase(heading, declarations, body)
                + kernel(
                    heading,
                    declarations,
                    nextPhase == null
                        ? "  " + phaseCall(heading, declarations) + "\n"
                        : phaseLoop(heading, declarations, nextPhase));
    String adder =
        heading.termQueues().equals(TermQueues.NONE)
            ? ""
            : "\n" + Adder.print(heading.entry(), heading.termQueues(), declarations);
    return new Output(
        declarations.definitions(options),
        text + adder,
        declarations.arguments(),
        declarations.called(),
        declarations.language());
  }

  private static String kernel(Heading heading, Declarations declarations, CharSequence body) {
    StringBuilder text = new StringBuilder("__kernel ");
    Dim3 group = heading.workGroup();
    if (group != null) {
      text.append(
          "__attribute__((reqd_work_group_size(%s, %s, %s)))\n"
              .formatted(group.x(), group.y(), group.z()));
    }
    int width = declarations.requiredSubGroupWidth();
    if (width > 0) {
      text.append("__attribute__((intel_reqd_sub_group_size(%s)))\n".formatted(width));
    }
    text.append(
        opening(heading.entry(), declarations.arguments().stream().map(declarations::declare)));
    declarations.arrays().forEach(array -> text.append("  " + array.declaration() + "\n"));
    return text.append(body).append("}\n").toString();
  }

  private static String phase(Heading heading, Declarations declarations, CharSequence body) {
    Stream<String> parameters =
        Stream.of(
                declarations.arguments().stream().map(declarations::declare),
                declarations.arrays().stream().map(Declarations.Array::parameter),
                declarations.coordinates().keySet().stream().map(name -> "uint " + name))
            .flatMap(part -> part);
    return "__attribute__((noinline)) " + opening(phaseName(heading), parameters) + body + "}\n\n";
  }

  private static String phaseCall(Heading heading, Declarations declarations) {
    return Stream.of(
            declarations.arguments().stream().map(Declarations::nameOf),
            declarations.arrays().stream().map(Declarations.Array::name),
            declarations.coordinates().values().stream())
        .flatMap(part -> part)
        .collect(Collectors.joining(", ", phaseName(heading) + "(", ");"));
  }

  private static CharSequence phaseLoop(
      Heading heading, Declarations declarations, Space.Slots nextPhase) {
    String next = declarations.baseOf(nextPhase) + "[0]";
    Lines lines = new Lines();
    lines.add(next + " = 0;");
    lines.open("do");
    lines.add(phaseCall(heading, declarations));
    lines.add(Statements.BARRIER);
    lines.close(" while (" + next + " != 0);");
    StringBuilder text = new StringBuilder();
    lines.appendTo(text);
    return text;
  }

  private static String phaseName(Heading heading) {
    return "phase_of_" + heading.entry();
  }

  private static String opening(String name, Stream<String> parameters) {
    return "void " + name + parameters.collect(Collectors.joining(",\n    ", "(\n    ", ") {\n"));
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
