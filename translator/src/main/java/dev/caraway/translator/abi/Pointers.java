package dev.caraway.translator.abi;

/**
 * The layout of a CUDA pointer: an allocation's number above a byte offset. The offset may be
 * negative, so that a pointer before its allocation, as in a 1-based view, still belongs to it.
 *
 * <p>A kernel that cannot tell statically where a pointer leads looks the number up in the
 * allocation table. Entry {@code n} is two 64-bit words: {@link #tableBias} and {@link
 * #tableExtent}. An unused entry, such as a reserved one, has no bytes, at the start of slab 0.
 */
public final class Pointers {
  public static final int OFFSET_BITS = 38;
  public static final long OFFSET_MASK = (1L << OFFSET_BITS) - 1;

  /** How far before its allocation a pointer may lie. */
  public static final long LEAD = 1L << (OFFSET_BITS - 2);

  /** The largest offset, and so the largest allocation. */
  public static final long MAX_OFFSET = OFFSET_MASK - LEAD;

  /**
   * Numbers below this one lie among an x86-64 process's own addresses, under 2^47. They are used
   * only where a client asks for memory at an address of its own.
   */
  public static final int HOST_NUMBERS = 1 << (47 - OFFSET_BITS);

  public static final int SHARED_WINDOW = HOST_NUMBERS + 1;
  public static final int LOCAL_WINDOW = HOST_NUMBERS + 2;
  public static final int FUNCTION_WINDOW = HOST_NUMBERS + 3;
  public static final int FIRST_ALLOCATION = HOST_NUMBERS + 16;

  public static final int SLAB_SHIFT = 56;
  public static final int TABLE_ENTRY_BYTES = 16;

  private Pointers() {}

  public static long of(int allocation, long offset) {
    return ((long) allocation << OFFSET_BITS) + offset;
  }

  public static int allocation(long pointer) {
    return (int) ((pointer + LEAD) >>> OFFSET_BITS);
  }

  public static long offset(long pointer) {
    return ((pointer + LEAD) & OFFSET_MASK) - LEAD;
  }

  /** The address of a module's function, by its place in the module. */
  public static long function(int index) {
    return of(FUNCTION_WINDOW, 16L * index);
  }

  /** What turns a pointer into an offset in its slab, where its allocation has that start. */
  public static long tableBias(int allocation, long start) {
    return start - of(allocation, 0);
  }

  /** An allocation's slab, above its size. */
  public static long tableExtent(int slab, long bytes) {
    return (long) slab << SLAB_SHIFT | bytes;
  }
}
