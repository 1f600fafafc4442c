package dev.caraway.executor.wire;

import dev.caraway.stream.FrameReader;
import dev.caraway.stream.FrameWriter;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.TermQueues;
import dev.caraway.translator.abi.Writes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's name in a program, and its arguments.
 *
 * @param adderArguments those of the kernel that empties its {@link TermQueues}; none if it has
 *     none
 */
public record KernelEntry(
    String name, List<Argument> arguments, Writes writes, List<Argument> adderArguments) {
  public static KernelEntry of(KernelProgram program) {
    TermQueues queues = program.termQueues();
    boolean counted = program.arguments().contains(Argument.of(Argument.Kind.COUNTER));
    return new KernelEntry(
        program.entry(),
        program.arguments(),
        program.writes(),
        queues.equals(TermQueues.NONE) ? List.of() : queues.adderArguments(counted));
  }

  public @Nullable KernelEntry adder() {
    return adderArguments.isEmpty()
        ? null
        : new KernelEntry(TermQueues.adderOf(name), adderArguments, writes, List.of());
  }

  static KernelEntry read(FrameReader in) {
    return new KernelEntry(
        in.getString(),
        in.getList(KernelEntry::readArgument),
        new Writes(in.getList(KernelEntry::readAnchor), in.getBoolean()),
        in.getList(KernelEntry::readArgument));
  }

  void write(FrameWriter out) {
    out.putString(name).putList(arguments, KernelEntry::writeArgument);
    out.putList(writes.anchors(), KernelEntry::writeAnchor).putBoolean(writes.anywhere());
    out.putList(adderArguments, KernelEntry::writeArgument);
  }

  private static Anchor readAnchor(FrameReader in) {
    return new Anchor(in.getEnum(Anchor.Kind.values()), in.getInt());
  }

  private static void writeAnchor(Anchor anchor, FrameWriter out) {
    out.putEnum(anchor.kind()).putInt(anchor.offset());
  }

  private static Argument readArgument(FrameReader in) {
    Anchor anchor = in.getBoolean() ? readAnchor(in) : null;
    return new Argument(in.getEnum(Argument.Kind.values()), anchor, in.getInt(), in.getInt());
  }

  private static void writeArgument(Argument argument, FrameWriter out) {
    Anchor anchor = argument.anchor();
    out.putBoolean(anchor != null);
    if (anchor != null) {
      writeAnchor(anchor, out);
    }
    out.putEnum(argument.kind()).putInt(argument.index()).putInt(argument.size());
  }
}
