package dev.caraway.translator.ir;

import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Fault;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an operation needs to know beyond its operands. */
public sealed interface Detail
    permits Variable,
        WarpOperation,
        MatrixProduct,
        Detail.MachineRegister,
        Detail.Passed,
        Detail.Base,
        Detail.Callee,
        Detail.Assembly,
        Detail.Storage,
        Detail.Access,
        Detail.Procedure,
        Detail.Sync,
        Detail.SubGroupCall,
        Detail.Lanes,
        Detail.Failure {

  /** A scalar argument of the OpenCL kernel. */
  record Passed(Argument argument) implements Detail {}

  /** Memory that pointers are derived from, besides what the host passes. */
  sealed interface Base extends Detail {}

  /** All shared or all local memory, as generic pointers see it. */
  record Window(Space.Cuda space) implements Base {}

  /**
   * A {@code __device__} or {@code __constant__} variable.
   *
   * @param distance its pointer less that of the module's data
   * @param offset where its bytes lie in the module's data
   */
  record ModuleVariable(long distance, long offset, long size) implements Base {}

  /** A function of the OpenCL library, or one of OpenCL's own. */
  record Callee(String name) implements Detail {}

  /** A clock, or the number or count of multiprocessors, by its name in PTX. */
  record MachineRegister(String name) implements Detail {}

  /**
   * PTX text in which {@code %0} and up are the results and then the operands. Only the driver
   * reads the text: what passes must know of it is in the traits.
   */
  record Assembly(String text, List<Type> results, Set<Trait> traits) implements Detail {
    /** What inline PTX does besides giving its results. */
    public enum Trait {
      WAITS_FOR_LANES,
      /** What other threads wrote may become visible at it. */
      ORDERS_MEMORY,
      /** The driver expands it into code with branches. */
      BRANCHES
    }
  }

  /** A shared or local variable, which gets its place when the kernel's memory is laid out. */
  record Storage(int id, String name, Space.Cuda space, long size, int align) implements Detail {}

  /** How strictly an access is ordered. */
  enum Ordering {
    PLAIN,
    /** Nothing writes the memory while the kernel runs. */
    READ_ONLY,
    /** Other threads may read or write the memory at the same time. */
    VOLATILE
  }

  /**
   * What an atomic stores. Its operands are the address, for CAS the expected value, and a value.
   */
  enum Atomic {
    ADD,
    AND,
    OR,
    XOR,
    MIN_S,
    MIN_U,
    MAX_S,
    MAX_U,
    EXCHANGE,
    CAS,
    INC,
    DEC,
    ADD_F16,
    ADD_F16X2
  }

  /** An access of {@code lanes} elements, aligned to its whole size. */
  record Access(Space space, Type element, int lanes, Ordering ordering, @Nullable Atomic atomic)
      implements Detail {
    /**
     * A lookup in the allocation table. Its address is a pointer's upper word, from which the
     * printed code finds the entry.
     */
    public static final Access LOOKUP =
        new Access(new Space.Passed(Argument.Kind.TABLE), Type.I64, 2, Ordering.READ_ONLY, null);

    /**
     * A constant below this stays outside an address's 32-bit sum, where hardware can add it. It is
     * too small to change an address that is in bounds.
     */
    public static final long MAX_DISPLACEMENT = 1 << 24;

    public int bytes() {
      return element.bytes() * lanes;
    }

    public Access in(Space other) {
      return new Access(other, element, lanes, ordering, atomic);
    }
  }

  /** A function that works on memory of the given space. */
  record Procedure(String name, Space space) implements Detail {}

  /** The ways in which threads wait for each other. */
  enum Sync implements Detail {
    /** The barrier's number and its thread count, which is 0 for the whole block. */
    BARRIER,
    /** As a barrier, but without waiting. */
    ARRIVE,
    /** As a barrier, then an I32 that is summed over the threads. */
    BARRIER_SUM,
    /** A mask of lanes to wait for, then I32 words for them to {@link Op#PEEK} at. */
    WARP,
    /** Joins the lanes that happen to be at the same place. */
    CONVERGE,
    /**
     * Has the skeleton make the call that the {@link Op#TEAM_RESULT} after it names, over the lanes
     * that are still there: a word, the constant that the others give, and the call's second
     * operand. A ballot has the team's size there too.
     */
    TEAM,
    /** Lets other threads run. */
    YIELD;

    public boolean isBlockWide() {
      return this == BARRIER || this == ARRIVE || this == BARRIER_SUM;
    }
  }

  /**
   * What the lanes of a team do together. A team is a sub-group, or one warp of a sub-group that is
   * wider.
   */
  enum SubGroupCall implements Detail {
    /** A word, and the lane of the warp, in this team, to take it from. */
    SHUFFLE,
    /** A word. The result has a bit for each lane of the team whose word is not 0. */
    BALLOT,
    // A word, and the team's size.
    REDUCE_ADD,
    REDUCE_MIN_S,
    REDUCE_MIN_U,
    REDUCE_MAX_S,
    REDUCE_MAX_U,
    REDUCE_AND,
    REDUCE_OR,
    REDUCE_XOR,
    /** Orders the team's accesses. */
    BARRIER,
    /** A team's size. The result is 1, in the whole work-group, if the sub-groups suit it. */
    HAS_WIDTH,
    /** A thread's rank and a team's size. The result is 1 if it has the lane that it should. */
    HAS_PLACE;

    /** Its name in the OpenCL library. */
    public String function() {
      return "team_" + name().toLowerCase(Locale.ROOT);
    }
  }

  /**
   * Marks the branch that ends a loop which a CPU's driver might vectorise.
   *
   * @param count how many turns had best run side by side; 0 leaves that to the driver
   * @param independent whether no turn touches what another writes, as with a block's threads
   */
  record Lanes(int count, boolean independent) implements Detail {}

  /** What a failed thread reports. */
  record Failure(Fault fault) implements Detail {}
}
