package dev.caraway.translator.pipeline;

import static dev.caraway.translator.pipeline.Pass.CHECK_SUB_GROUPS;
import static dev.caraway.translator.pipeline.Pass.CHOOSE_FORMS;
import static dev.caraway.translator.pipeline.Pass.CLEAR_SHARED_MEMORY;
import static dev.caraway.translator.pipeline.Pass.COUNT_FINISHED;
import static dev.caraway.translator.pipeline.Pass.EXIT_AFTER_FAULTS;
import static dev.caraway.translator.pipeline.Pass.EXPAND_ATOMICS;
import static dev.caraway.translator.pipeline.Pass.FIND_GRID_SYNCS;
import static dev.caraway.translator.pipeline.Pass.FOLD_BY_RANGE;
import static dev.caraway.translator.pipeline.Pass.GATHER_SUMS;
import static dev.caraway.translator.pipeline.Pass.GUARD_ENTRY;
import static dev.caraway.translator.pipeline.Pass.GUARD_SHARED_VARIABLES;
import static dev.caraway.translator.pipeline.Pass.HIDE_MATH_ARGUMENTS;
import static dev.caraway.translator.pipeline.Pass.HOIST_LOOKUPS;
import static dev.caraway.translator.pipeline.Pass.KEEP_WARPS_IN_STEP;
import static dev.caraway.translator.pipeline.Pass.LAY_OUT_MEMORY;
import static dev.caraway.translator.pipeline.Pass.LOWER;
import static dev.caraway.translator.pipeline.Pass.MAP_THREADS;
import static dev.caraway.translator.pipeline.Pass.NARROW_OFFSETS;
import static dev.caraway.translator.pipeline.Pass.PASS_CONSTANTS;
import static dev.caraway.translator.pipeline.Pass.PASS_IMAGES;
import static dev.caraway.translator.pipeline.Pass.PASS_PARAMETERS;
import static dev.caraway.translator.pipeline.Pass.QUEUE_TERMS;
import static dev.caraway.translator.pipeline.Pass.REPORT_FAULTS;
import static dev.caraway.translator.pipeline.Pass.RESOLVE_COORDINATES;
import static dev.caraway.translator.pipeline.Pass.RESOLVE_POINTERS;
import static dev.caraway.translator.pipeline.Pass.ROLL_UP;
import static dev.caraway.translator.pipeline.Pass.SHARE_THROUGH_ATOMICS;
import static dev.caraway.translator.pipeline.Pass.SHORTEN_EXCHANGES;
import static dev.caraway.translator.pipeline.Pass.SIMPLIFY;
import static dev.caraway.translator.pipeline.Pass.SPLIT_INTO_PHASES;
import static dev.caraway.translator.pipeline.Pass.SPLIT_LOCAL_ACCESSES;
import static dev.caraway.translator.pipeline.Pass.SPREAD_LOOPS;
import static dev.caraway.translator.pipeline.Pass.START_LOADS_EARLY;
import static dev.caraway.translator.pipeline.Pass.STOP_AT_GRID_SYNCS;
import static dev.caraway.translator.pipeline.Pass.SYNC_IN_HARDWARE;
import static dev.caraway.translator.pipeline.Pass.TABULATE_DOUBLES;
import static dev.caraway.translator.pipeline.Pass.UNDO_UNROLLING;
import static dev.caraway.translator.pipeline.Pass.UNROLL_SHORT_LOOPS;
import static dev.caraway.translator.pipeline.Pass.USE_SUB_GROUPS;
import static dev.caraway.translator.pipeline.Pass.YIELD_WHILE_POLLING;

import java.util.List;

/** Why the passes run in the order that they do. */
final class PassOrder {
  private record Rule(Pass first, Pass then, String reason) {}

  private static final List<Rule> RULES =
      List.of(
          new Rule(LOWER, SIMPLIFY, "lowering makes the graph"),
          new Rule(SIMPLIFY, ROLL_UP, "turns are compared value by value"),
          new Rule(ROLL_UP, CHOOSE_FORMS, "a form may have loops, and only a block is rolled up"),
          new Rule(LAY_OUT_MEMORY, CHOOSE_FORMS, "products share what local memory is left"),
          new Rule(
              CHOOSE_FORMS,
              PASS_PARAMETERS,
              "a form may use variables, which that pass simplifies"),
          new Rule(SIMPLIFY, FIND_GRID_SYNCS, "the counter's address is traced through values"),
          new Rule(FIND_GRID_SYNCS, RESOLVE_POINTERS, "the counter is in no allocation"),
          new Rule(
              FOLD_BY_RANGE,
              STOP_AT_GRID_SYNCS,
              "a value that is saved loses its origin and its range"),
          new Rule(
              CLEAR_SHARED_MEMORY,
              STOP_AT_GRID_SYNCS,
              "a block that goes on must keep its shared memory"),
          new Rule(STOP_AT_GRID_SYNCS, EXIT_AFTER_FAULTS, "it makes the kernel a new entry"),
          new Rule(SIMPLIFY, GUARD_SHARED_VARIABLES, "addresses are traced through values"),
          new Rule(GUARD_SHARED_VARIABLES, LAY_OUT_MEMORY, "a placed variable is only a number"),
          new Rule(
              LAY_OUT_MEMORY,
              RESOLVE_POINTERS,
              "checks need the extent of shared and local memory"),
          new Rule(
              PASS_PARAMETERS,
              PASS_CONSTANTS,
              "parameters have first call on the room for arguments"),
          new Rule(
              PASS_PARAMETERS, RESOLVE_POINTERS, "only an argument can be the origin of a pointer"),
          new Rule(PASS_PARAMETERS, PASS_IMAGES, "only a parameter's texture gets an image"),
          new Rule(PASS_CONSTANTS, RESOLVE_POINTERS, "it looks for loads from CUDA's spaces"),
          new Rule(RESOLVE_POINTERS, FOLD_BY_RANGE, "the checks must exist to be removed"),
          new Rule(
              RESOLVE_POINTERS, KEEP_WARPS_IN_STEP, "generic accesses to shared memory count too"),
          new Rule(
              RESOLVE_POINTERS, SHARE_THROUGH_ATOMICS, "it must know which accesses are global"),
          new Rule(
              YIELD_WHILE_POLLING, SHARE_THROUGH_ATOMICS, "plain loads would look like polling"),
          new Rule(
              YIELD_WHILE_POLLING, EXPAND_ATOMICS, "a loop around a lock would look like polling"),
          new Rule(
              SHARE_THROUGH_ATOMICS, EXPAND_ATOMICS, "it adds atomics that the device may lack"),
          new Rule(YIELD_WHILE_POLLING, QUEUE_TERMS, "a thread that polls may wait for a sum"),
          new Rule(KEEP_WARPS_IN_STEP, GATHER_SUMS, "no term may wait past a warp's sync"),
          new Rule(GATHER_SUMS, EXPAND_ATOMICS, "it looks for sums of floats"),
          new Rule(QUEUE_TERMS, EXPAND_ATOMICS, "a term that finds no room is still an atomic"),
          new Rule(EXPAND_ATOMICS, SPREAD_LOOPS, "it tries barriers among all other syncs"),
          new Rule(EXPAND_ATOMICS, HIDE_MATH_ARGUMENTS, "it adds calls"),
          new Rule(
              EXPAND_ATOMICS, EXIT_AFTER_FAULTS, "a thread that waits for a lock must exit too"),
          new Rule(
              KEEP_WARPS_IN_STEP, EXIT_AFTER_FAULTS, "whether there are syncs must be settled"),
          new Rule(
              CLEAR_SHARED_MEMORY, EXIT_AFTER_FAULTS, "whether there are syncs must be settled"),
          new Rule(FOLD_BY_RANGE, UNDO_UNROLLING, "it needs a count of turns, and no checks"),
          new Rule(FOLD_BY_RANGE, UNROLL_SHORT_LOOPS, "it needs a count of turns"),
          new Rule(UNROLL_SHORT_LOOPS, SPREAD_LOOPS, "a loop with a barrier stays"),
          new Rule(SPREAD_LOOPS, MAP_THREADS, "it adds syncs"),
          new Rule(
              EXIT_AFTER_FAULTS, SYNC_IN_HARDWARE, "it looks for the syncs at which threads yield"),
          new Rule(SYNC_IN_HARDWARE, MAP_THREADS, "only the syncs that it leaves need a skeleton"),
          new Rule(EXIT_AFTER_FAULTS, USE_SUB_GROUPS, "it must see every way for a lane to exit"),
          new Rule(USE_SUB_GROUPS, MAP_THREADS, "only the syncs that it leaves need a skeleton"),
          new Rule(USE_SUB_GROUPS, SHORTEN_EXCHANGES, "a sub-group's shuffle needs no shortening"),
          new Rule(SHORTEN_EXCHANGES, MAP_THREADS, "it drops syncs"),
          new Rule(STOP_AT_GRID_SYNCS, SPLIT_LOCAL_ACCESSES, "it adds accesses to local memory"),
          new Rule(SPLIT_LOCAL_ACCESSES, MAP_THREADS, "the widest access sets the interleaving"),
          new Rule(MAP_THREADS, CHECK_SUB_GROUPS, "a whole work-group returns, not one thread"),
          new Rule(CHECK_SUB_GROUPS, GUARD_ENTRY, "a launch that does nothing must not fail"),
          new Rule(MAP_THREADS, GUARD_ENTRY, "a whole work-item returns, not one thread"),
          new Rule(GUARD_ENTRY, REPORT_FAULTS, "it asks whether any check is left"),
          new Rule(REPORT_FAULTS, COUNT_FINISHED, "every way out must be counted"),
          new Rule(COUNT_FINISHED, SPLIT_INTO_PHASES, "the end of a phase looks like a way out"),
          new Rule(
              SPLIT_INTO_PHASES,
              RESOLVE_COORDINATES,
              "simplifying lets values live across barriers"),
          new Rule(FOLD_BY_RANGE, NARROW_OFFSETS, "a sum that may wrap has no range"),
          new Rule(NARROW_OFFSETS, MAP_THREADS, "ranges follow from a thread's coordinates"),
          new Rule(RESOLVE_COORDINATES, HOIST_LOOKUPS, "it cannot see through variables"),
          new Rule(
              RESOLVE_COORDINATES, TABULATE_DOUBLES, "runs are gathered from simplified blocks"),
          new Rule(
              TABULATE_DOUBLES, START_LOADS_EARLY, "it relies on the final order of instructions"));

  private PassOrder() {}

  /**
   * Returns the passes, once it has checked their order.
   *
   * @throws IllegalStateException if a rule is broken, with its reason
   */
  static List<Pass> checked(List<Pass> passes) {
    for (Rule rule : RULES) {
      if (passes.indexOf(rule.first) > passes.indexOf(rule.then)) {
        throw new IllegalStateException(
            rule.first + " must run before " + rule.then + ": " + rule.reason);
      }
    }
    return passes;
  }
}
