package dev.caraway.translator.pipeline;

import dev.caraway.translator.ir.Op;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * The passes, in the order in which they run. Each names its step, which decides whether the kernel
 * and target need it, and the operations that are gone for good after it. {@link PassOrder} says
 * why they stand in this order.
 */
@SuppressWarnings("ImmutableEnumChecker") // The steps are method references, with no state.
public enum Pass {
  // The graph describes one CUDA thread.
  LOWER(Steps::lower),
  SIMPLIFY(Steps::simplify),
  ROLL_UP(Steps::rollUp),
  FIND_GRID_SYNCS(Steps::findGridSyncs),
  GUARD_SHARED_VARIABLES(Steps::guardSharedVariables),
  LAY_OUT_MEMORY(Steps::layOutMemory, Op.ADDRESS),
  CHOOSE_FORMS(Steps::chooseForms, Op.WARP, Op.MATRIX_PRODUCT, Op.MACHINE_REGISTER),
  PASS_PARAMETERS(Steps::passParameters),
  PASS_IMAGES(Steps::passImages),
  PASS_CONSTANTS(Steps::passConstants),
  FUSE_MULTIPLY_ADD(Steps::fuseMultiplyAdd),
  RESOLVE_POINTERS(Steps::resolvePointers, Op.ASSUME_GLOBAL),
  FOLD_BY_RANGE(Steps::foldByRange),
  YIELD_WHILE_POLLING(Steps::yieldWhilePolling),
  KEEP_WARPS_IN_STEP(Steps::keepWarpsInStep),
  CLEAR_SHARED_MEMORY(Steps::clearSharedMemory),
  STOP_AT_GRID_SYNCS(Steps::stopAtGridSyncs, Op.GRID_SYNC),
  SHARE_THROUGH_ATOMICS(Steps::shareThroughAtomics),
  GATHER_SUMS(Steps::gatherSums),
  QUEUE_TERMS(Steps::queueTerms),
  EXPAND_ATOMICS(Steps::expandAtomics),
  NARROW_OFFSETS(Steps::narrowOffsets),
  SPLIT_LOCAL_ACCESSES(Steps::splitLocalAccesses),
  UNDO_UNROLLING(Steps::undoUnrolling),
  UNROLL_SHORT_LOOPS(Steps::unrollShortLoops),
  SPREAD_LOOPS(Steps::spreadLoops),
  HIDE_MATH_ARGUMENTS(Steps::hideMathArguments),
  EXIT_AFTER_FAULTS(Steps::exitAfterFaults),
  SYNC_IN_HARDWARE(Steps::syncInHardware),
  USE_SUB_GROUPS(Steps::useSubGroups),
  SHORTEN_EXCHANGES(Steps::shortenExchanges),
  // From here on it describes one OpenCL work-item.
  MAP_THREADS(
      Steps::mapThreads, Op.SYNC, Op.PEEK, Op.MEMBERS, Op.COMBINE, Op.BARRIER_SUM, Op.THREAD_INDEX),
  CHECK_SUB_GROUPS(Steps::checkSubGroups),
  GUARD_ENTRY(Steps::guardEntry),
  REPORT_FAULTS(Steps::reportFaults, Op.FAIL_IF),
  COUNT_FINISHED(Steps::countFinished),
  SPLIT_INTO_PHASES(Steps::splitIntoPhases),
  RESOLVE_COORDINATES(Steps::resolveCoordinates, Op.BLOCK_INDEX, Op.BLOCK_SIZE, Op.THREAD_RANK),
  HOIST_LOOKUPS(Steps::hoistLookups),
  TABULATE_DOUBLES(Steps::tabulateDoubles),
  START_LOADS_EARLY(Steps::startLoadsEarly);

  final Consumer<Steps> step;
  final List<Op> removes;

  Pass(Consumer<Steps> step, Op... removes) {
    this.step = step;
    this.removes = List.of(removes);
  }

  /** The name that users and messages know it by, such as {@code map-threads}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
