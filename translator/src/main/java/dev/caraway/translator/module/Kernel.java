package dev.caraway.translator.module;

import dev.caraway.translator.Launch;
import dev.caraway.translator.Reach;
import dev.caraway.translator.TranslationException;
import dev.caraway.translator.abi.KernelProgram;
import dev.caraway.translator.pipeline.Pass;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A kernel bound to a target and options. It remembers its translations, and is thread-safe.
 *
 * <p>A method that translates throws {@link TranslationException} if the kernel is refused, and
 * {@link CancellationException} soon after its thread is interrupted. The interrupt status stays
 * set, and neither outcome is remembered.
 */
public interface Kernel {
  /** The program for ordinary launches, whatever their grid, block and arguments. */
  KernelProgram program();

  /**
   * The program for a launch: {@link #program()}, the same object, unless the launch needs another,
   * such as a block past the target's limit. It is cheap once that program has been translated.
   */
  KernelProgram program(Launch launch);

  /** The same if that takes no translating, and otherwise null. */
  @Nullable KernelProgram translated(Launch launch);

  /** Faster programs that take as constant what two launches have in common, if that helps. */
  Optional<Specialization> specialize(Launch earlier, Launch later);

  /** The memory that any launch may touch. It takes a part of a translation, each time. */
  Reach reach();

  /**
   * A generous estimate of the heap that one translation takes, for admitting several against one
   * budget. It takes one look at each instruction. Only the limit that the kernel was bound with is
   * enforced.
   */
  long estimatedHeapBytes();

  /** The names of the translator's passes, in the order in which they run. */
  static List<String> passes() {
    return Stream.of(Pass.values()).map(Pass::toString).toList();
  }

  /**
   * The intermediate representation of {@link #program()}, for people to read.
   *
   * @param afterPass one of {@link #passes}
   */
  String printIr(String afterPass);

  /** Programs that are right only for the launches that it accepts. */
  interface Specialization {
    /** They give the same results. Where there are several, only timing shows the fastest. */
    List<KernelProgram> programs();

    boolean accepts(Launch launch);
  }
}
