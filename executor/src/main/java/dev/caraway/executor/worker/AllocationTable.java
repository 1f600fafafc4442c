package dev.caraway.executor.worker;

import dev.caraway.translator.abi.Pointers;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashSet;
import java.util.Set;
import org.jocl.CL;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * The table in which kernels look up pointers of unknown origin, as {@link Pointers} lays it out.
 * It is brought up to date only for a kernel that needs it, and then entry by entry.
 */
final class AllocationTable {
  /** Queueing one entry costs about as much as making this many anew. */
  private static final int ENTRIES_PER_FILL = 256;

  private final OpenDevice device;
  private final Entries entries;
  private final Set<Integer> stale = new HashSet<>();
  private @Nullable cl_mem buffer;
  private int length = 2 * Pointers.FIRST_ALLOCATION;

  interface Entries {
    void put(int number, ByteBuffer to);
  }

  AllocationTable(OpenDevice device, Entries entries) {
    this.device = device;
    this.entries = entries;
  }

  void changed(int number) {
    // Kernels count on the last entry to stay unused.
    if (number >= length - 1) {
      length = 2 * number;
      drop();
    } else if (buffer != null && stale.add(number) && stale.size() > length / ENTRIES_PER_FILL) {
      drop();
    }
  }

  int length() {
    return length;
  }

  /** Launches that are already queued keep the entries that they were queued with. */
  cl_mem buffer() {
    if (buffer == null) {
      buffer = device.holding(describe(0, length));
    }
    for (int number : stale) {
      long offset = (long) number * Pointers.TABLE_ENTRY_BYTES;
      device.fill(buffer, offset, describe(number, 1).array(), Pointers.TABLE_ENTRY_BYTES);
    }
    stale.clear();
    return buffer;
  }

  private ByteBuffer describe(int first, int count) {
    ByteBuffer bytes =
        ByteBuffer.allocate(count * Pointers.TABLE_ENTRY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    for (int number = first; number < first + count; number++) {
      entries.put(number, bytes);
    }
    return bytes.flip();
  }

  private void drop() {
    if (buffer != null) {
      CL.clReleaseMemObject(buffer);
      buffer = null;
    }
    stale.clear();
  }
}
