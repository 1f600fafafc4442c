package dev.caraway.translator;

import dev.caraway.translator.abi.Anchor;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.abi.Pointers;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What some launches of a kernel have in common.
 *
 * @param fixed the scalar parameters that do not change
 * @param distinctBuffers whether no two of the pointers lead to the same allocation
 */
record LaunchPattern(Dim3 block, Map<Argument, Long> fixed, boolean distinctBuffers) {
  static LaunchPattern commonTo(Launch earlier, Launch later, KernelProgram general) {
    Map<Argument, Long> fixed = new HashMap<>();
    for (Argument argument : general.arguments()) {
      if (argument.kind() == Argument.Kind.PARAMETER) {
        long value = valueOf(argument, later);
        boolean mayBePointer = argument.size() == 8 && value > 0 && Pointers.allocation(value) > 0;
        if (value == valueOf(argument, earlier) && !mayBePointer) {
          fixed.put(argument, value);
        }
      }
    }
    return new LaunchPattern(
        later.block(), fixed, areDistinct(earlier, general) && areDistinct(later, general));
  }

  boolean matches(Launch launch, KernelProgram program) {
    for (Map.Entry<Argument, Long> parameter : fixed.entrySet()) {
      if (valueOf(parameter.getKey(), launch) != parameter.getValue()) {
        return false;
      }
    }
    return launch.block().equals(block) && (!distinctBuffers || areDistinct(launch, program));
  }

  private static long valueOf(Argument parameter, Launch launch) {
    long value = 0;
    for (int i = parameter.size() - 1; i >= 0; i--) {
      value = value << 8 | Byte.toUnsignedLong(launch.parameters().get(parameter.index() + i));
    }
    return value;
  }

  /**
   * A parameter may point into the module's data or the heap, whose allocations are not known here.
   */
  private static boolean areDistinct(Launch launch, KernelProgram program) {
    Set<Integer> allocations = new HashSet<>();
    for (Argument argument : program.arguments()) {
      Anchor anchor = argument.kind() == Argument.Kind.ANCHOR_SLAB ? argument.anchor() : null;
      if (anchor != null
          && (anchor.kind() != Anchor.Kind.PARAMETER
              || !allocations.add(
                  Pointers.allocation(launch.parameters().getLong(anchor.offset()))))) {
        return false;
      }
    }
    return true;
  }
}
