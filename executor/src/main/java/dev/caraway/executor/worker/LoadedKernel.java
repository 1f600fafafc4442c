package dev.caraway.executor.worker;

import dev.caraway.executor.wire.KernelEntry;
import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Writes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** A kernel that a worker can launch, and what is known of it. */
final class LoadedKernel {
  private static final int MAX_OBJECTS = 4;

  final Argument[] arguments;
  final Writes writes;
  final boolean resumable;
  final boolean takesImages;

  /** Whether its work-items report their ends to {@link Completion}. */
  final boolean counted;

  final boolean readsParameterBlock;
  final boolean prints;

  /** How many of the module's first bytes its constant arguments come from. */
  final int constantBytes;

  /** The kernel that empties its term queues. */
  final @Nullable LoadedKernel adder;

  /** How many terms a thread leaves there, as last seen. */
  double termsPerThread = 1;

  /** Its last device time, as a guess at the next; a long one until it has run. */
  long expectedNanos = Timeline.UNTIMED_NANOS;

  /** The {@link Timeline}'s period in which it was last timed. */
  long timedInPeriod;

  /** How many of its launches have not been timed since one was. */
  int untimed;

  private final cl_program program;
  private final String name;
  private final int[] pointerOffsets;
  private final List<KernelObject> objects = new ArrayList<>();
  private final long[] lastPointers = new long[MAX_OBJECTS];
  private int used;
  private int workGroupLimit;

  LoadedKernel(cl_program program, KernelEntry entry) {
    this.program = program;
    name = entry.name();
    arguments = entry.arguments().toArray(new Argument[0]);
    objects.add(new KernelObject(program, name, arguments.length));
    pointerOffsets =
        entry.arguments().stream()
            .map(Argument::anchor)
            .filter(anchor -> anchor != null && anchor.kind() == Anchor.Kind.PARAMETER)
            .mapToInt(Anchor::offset)
            .distinct()
            .toArray();
    boolean resumes = false;
    boolean readsBlock = false;
    int constantsEnd = 0;
    for (Argument argument : arguments) {
      resumes |= argument.kind() == Argument.Kind.RESUME;
      readsBlock |= Anchor.PARAMETER_BLOCK.equals(argument.anchor());
      if (argument.kind() == Argument.Kind.CONSTANT) {
        constantsEnd = Math.max(constantsEnd, argument.index() + argument.size());
      }
    }
    writes = entry.writes();
    takesImages =
        entry.arguments().stream().anyMatch(argument -> argument.kind() == Argument.Kind.IMAGE);
    resumable = resumes;
    counted = entry.arguments().contains(Argument.of(Argument.Kind.COUNTER));
    readsParameterBlock = readsBlock;
    prints =
        entry.arguments().stream()
            .anyMatch(argument -> Anchor.PRINT_BUFFER.equals(argument.anchor()));
    constantBytes = constantsEnd;
    KernelEntry second = entry.adder();
    adder = second == null ? null : new LoadedKernel(program, second);
  }

  /** The object that a build is checked and warmed up with. */
  KernelObject first() {
    return objects.get(0);
  }

  /**
   * The object to launch with these parameters. Programs that rotate a few buffers find one that
   * already has those, and setting them again would cost half as much as the launch.
   */
  KernelObject objectFor(ByteBuffer parameters) {
    long pointers = 0;
    for (int offset : pointerOffsets) {
      pointers = Long.rotateLeft(pointers, 7) ^ parameters.getLong(offset);
    }
    for (int i = 0; i < used; i++) {
      if (lastPointers[i] == pointers) {
        return objects.get(i);
      }
    }
    int chosen = used < MAX_OBJECTS ? used++ : MAX_OBJECTS - 1;
    if (chosen == objects.size()) {
      objects.add(new KernelObject(program, name, arguments.length));
    }
    lastPointers[chosen] = pointers;
    return objects.get(chosen);
  }

  /** The most work-items that the driver lets a group of it have. */
  int workGroupLimit(OpenDevice device) {
    if (workGroupLimit == 0) {
      long[] limit = new long[1];
      CL.clGetKernelWorkGroupInfo(
          first().handle,
          device.id,
          CL.CL_KERNEL_WORK_GROUP_SIZE,
          Sizeof.size_t,
          Pointer.to(limit),
          null);
      workGroupLimit = (int) Math.min(limit[0], Integer.MAX_VALUE);
    }
    return workGroupLimit;
  }

  void release() {
    if (adder != null) {
      adder.release();
    }
    objects.forEach(object -> CL.clReleaseKernel(object.handle));
  }
}
