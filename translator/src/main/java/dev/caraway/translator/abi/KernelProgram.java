package dev.caraway.translator.abi;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.Target;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A kernel in OpenCL C, and how to launch it.
 *
 * <p>A grid runs as one or more waves. A wave is any box of blocks: a three-dimensional range of
 * one {@link #workGroup} for each block, with no global offset. A program with {@link #faults} does
 * nothing once {@link Status#FAULT} is set, so such launches can be queued without waiting.
 *
 * @param entry the OpenCL kernel's name, unique within its module
 * @param definitions the text that the kernel needs before it, in order
 * @param threadsPerItem how many threads share a work-item; 0 for the whole block
 * @param fixedLocalBytes the size of the {@code LOCAL_MEMORY} argument, less dynamic shared memory
 * @param sharedInScratch whether dynamic shared memory lies in scratch rather than local memory
 * @param waitsInPlace whether a block may wait for another without stepping aside, so that both
 *     must run at once
 * @param demotesDoubles whether doubles are computed as floats, as the options allowed
 * @param slowToOptimise whether the driver's optimiser is likely to take longer than a small launch
 * @param emulated what the kernel uses and the target lacks
 */
public record KernelProgram(
    String entry,
    List<String> definitions,
    String kernel,
    String buildOptions,
    List<Argument> arguments,
    List<Fault> faults,
    int threadsPerItem,
    int fixedLocalBytes,
    long fixedScratchBytes,
    long scratchBytesPerThread,
    boolean sharedInScratch,
    boolean waitsInPlace,
    GridState gridState,
    TermQueues termQueues,
    Writes writes,
    boolean demotesDoubles,
    boolean slowToOptimise,
    Set<Target.Feature> emulated,
    List<Slowdown> slowdowns) {
  /** Starts a line about the loop after it. The code means the same without such lines. */
  public static final String LOOP_HINT = "#pragma clang loop ";

  public String source() {
    return source(List.of(this));
  }

  /** One source for different kernels of one module, target and options, to build them at once. */
  public static String source(List<KernelProgram> programs) {
    Set<String> parts = new LinkedHashSet<>();
    programs.forEach(program -> parts.addAll(program.definitions));
    programs.forEach(program -> parts.add(program.kernel));
    return String.join("\n", parts);
  }

  public Dim3 workGroup(Dim3 block) {
    return switch (threadsPerItem) {
      case 0 -> Dim3.ONE;
      case 1 -> block;
      default -> new Dim3((int) ((block.volume() + threadsPerItem - 1) / threadsPerItem), 1, 1);
    };
  }

  public int localBytes(int sharedBytes) {
    return Math.max(16, fixedLocalBytes + (sharedInScratch ? 0 : (sharedBytes + 15) & -16));
  }

  public long scratchBytesPerBlock(Dim3 block, int sharedBytes) {
    long warpAlignedThreads = (block.volume() + 31) & -32;
    long bytes = fixedScratchBytes + scratchBytesPerThread * warpAlignedThreads;
    return (bytes + (sharedInScratch ? sharedBytes : 0) + 127) & -128;
  }
}
