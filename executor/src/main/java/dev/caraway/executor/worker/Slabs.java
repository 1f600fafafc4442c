package dev.caraway.executor.worker;

import static java.util.Objects.requireNonNull;

import dev.caraway.executor.wire.FreeList;
import dev.caraway.executor.wire.Span;
import dev.caraway.executor.wire.View;
import dev.caraway.translator.abi.Pointers;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * Carves allocations from a few OpenCL buffers. A new slab is as large as all others together, and
 * when there can be no more, the emptiest moves to a larger buffer: pointers do not name slabs.
 * When even that finds no room, slabs are packed. A slab that moves is held twice for a moment.
 */
final class Slabs {
  private static final long ALIGNMENT = 256;
  private static final long FIRST_SLAB_BYTES = 1 << 20;
  private static final long MAX_HEADROOM_BYTES = 1L << 30;
  private static final long MAX_IDLE_BYTES = 320L << 20;

  private final OpenDevice device;
  private final long maxSlabBytes;
  private final @Nullable Slab[] slabs;
  private final List<@Nullable Allocation> allocations = new ArrayList<>();
  private final Views views = new Views();
  private final cl_mem placeholder;
  private final AllocationTable table;

  /** Where an allocation lies now. */
  record Allocation(cl_mem buffer, int slab, long start, long bytes) {
    long offsetOf(long pointer) {
      return start + Pointers.offset(pointer);
    }
  }

  private static final class Slab {
    final cl_mem buffer;
    final long capacity;
    final FreeList free;
    long used;

    Slab(cl_mem buffer, long capacity) {
      this.buffer = buffer;
      this.capacity = capacity;
      this.free = new FreeList(capacity);
    }
  }

  Slabs(OpenDevice device) {
    this.device = device;
    slabs = new Slab[device.limits.slabs()];
    maxSlabBytes = device.limits.maxBufferBytes() & -ALIGNMENT;
    placeholder = device.holding(ByteBuffer.allocate((int) ALIGNMENT));
    table = new AllocationTable(device, this::describe);
  }

  /** Makes all the allocations or none. Their content is undefined. */
  void allocate(List<Span> spans) throws NoRoom {
    long wanted = 0;
    for (Span span : spans) {
      wanted += footprint(span.bytes());
    }
    try {
      for (Span span : spans) {
        allocate(Pointers.allocation(span.pointer()), span.bytes(), wanted);
        wanted -= footprint(span.bytes());
      }
    } catch (NoRoom full) {
      undo(spans);
      throw full;
    }
  }

  /** Follows the allocation that it lies in, before any launch. */
  void add(View view) {
    views.add(view);
    table.changed(view.number());
  }

  /** The same byte's pointer in the allocation that holds it, where it is a view's. */
  long underlying(long pointer) {
    Span view = views.find(Pointers.allocation(pointer));
    return view == null ? pointer : view.pointer() + Pointers.offset(pointer);
  }

  private void undo(List<Span> spans) {
    spans.forEach(span -> free(Pointers.allocation(span.pointer())));
  }

  void free(int number) {
    Allocation allocation = find(Pointers.of(number, 0));
    if (allocation != null) {
      Slab slab = requireNonNull(slabs[allocation.slab()]);
      slab.free.giveBack(allocation.start(), footprint(allocation.bytes()));
      slab.used -= footprint(allocation.bytes());
      record(number, null);
      views.removeAllIn(number);
    }
  }

  /** Gives each of two allocations of one size the other's memory. */
  void swap(long first, long second) {
    Allocation ofFirst = get(first);
    record(Pointers.allocation(first), get(second));
    record(Pointers.allocation(second), ofFirst);
  }

  /** Returns empty slabs to the driver, except for a few that the next job may well want. */
  void trim() {
    releaseEmpty(Math.min(MAX_IDLE_BYTES, device.limits.memoryBytes() / 32));
  }

  @Nullable Allocation find(long pointer) {
    int number = Pointers.allocation(pointer);
    Span view = views.find(number);
    if (view != null) {
      Allocation whole = get(view.pointer());
      return new Allocation(
          whole.buffer(), whole.slab(), whole.offsetOf(view.pointer()), view.bytes());
    }
    return number < allocations.size() ? allocations.get(number) : null;
  }

  Allocation get(long pointer) {
    return requireNonNull(find(pointer));
  }

  /** A valid buffer for an argument that leads nowhere. */
  cl_mem placeholder() {
    return placeholder;
  }

  cl_mem slab(int index) {
    Slab slab = slabs[index];
    return slab == null ? placeholder : slab.buffer;
  }

  int tableLength() {
    return table.length();
  }

  cl_mem table() {
    return table.buffer();
  }

  private void describe(int number, ByteBuffer entry) {
    Allocation held = find(Pointers.of(number, 0));
    entry.putLong(Pointers.tableBias(number, held == null ? 0 : held.start()));
    entry.putLong(held == null ? 0 : Pointers.tableExtent(held.slab(), held.bytes()));
  }

  private void allocate(int number, long bytes, long wanted) throws NoRoom {
    for (int index = 0; index < slabs.length; index++) {
      if (carve(index, number, bytes)) {
        return;
      }
    }
    releaseEmpty(0);
    long need = footprint(bytes);
    while (need > roomIn(emptiest())) {
      if (!pack(need)) {
        throw new NoRoom(bytes);
      }
    }
    int index = emptiest();
    long kept = used(index);
    long room = roomIn(index);
    long headroom = Math.min(Math.max(held(), FIRST_SLAB_BYTES), MAX_HEADROOM_BYTES);
    // Buffers often come in one size, and then a multiple of it wastes nothing.
    long ample = Math.min(room, Math.max(wanted, headroom)) / need * need;
    replace(index, createSlab(kept + Math.max(ample, wanted <= room ? wanted : 0), kept + need));
    carve(index, number, bytes);
  }

  /** The most that a slab could take on, if it moved to a new buffer. */
  private long roomIn(int index) {
    long others = held() - capacity(index);
    long most = Math.min(maxSlabBytes, device.limits.memoryBytes() - others) & -ALIGNMENT;
    return most - used(index);
  }

  /**
   * Makes some room for an allocation, if it can: joins the two emptiest slabs if it needs a slab
   * of its own, and otherwise cuts the one with the most unused bytes down to its content.
   */
  private boolean pack(long need) throws NoRoom {
    int emptiest = emptiest();
    if (used(emptiest) + need > maxSlabBytes) {
      int next = least(index -> index == emptiest ? Long.MAX_VALUE : used(index));
      long both = used(emptiest) + used(next);
      if (slabs[emptiest] == null || next == emptiest || both > maxSlabBytes) {
        return false;
      }
      replace(next, new Slab(device.allocate(both), both));
      move(requireNonNull(slabs[emptiest]), emptiest, next);
      slabs[emptiest] = null;
      return true;
    }
    int slackest = least(index -> index == emptiest ? 0 : used(index) - capacity(index));
    long content = used(slackest);
    if (slackest == emptiest || content == capacity(slackest)) {
      return false;
    }
    replace(slackest, new Slab(device.allocate(content), content));
    return true;
  }

  private Slab createSlab(long ample, long least) throws NoRoom {
    try {
      return new Slab(device.allocate(ample), ample);
    } catch (NoRoom full) {
      return new Slab(device.allocate(least), least);
    }
  }

  private void replace(int index, Slab successor) {
    Slab old = slabs[index];
    slabs[index] = successor;
    if (old != null) {
      move(old, index, index);
    }
  }

  /** Takes everything out of what has been slab {@code from}, and releases that. */
  private void move(Slab old, int from, int to) {
    for (int number = 0; number < allocations.size(); number++) {
      Allocation moving = allocations.get(number);
      if (moving != null && moving.slab() == from) {
        carve(to, number, moving.bytes());
        Allocation moved = get(Pointers.of(number, 0));
        device.copy(old.buffer, moving.start(), moved.buffer(), moved.start(), moving.bytes());
      }
    }
    device.finish();
    CL.clReleaseMemObject(old.buffer);
  }

  private boolean carve(int index, int number, long bytes) {
    Slab slab = slabs[index];
    long start = slab == null ? -1 : slab.free.take(footprint(bytes));
    if (slab == null || start < 0) {
      return false;
    }
    slab.used += footprint(bytes);
    record(number, new Allocation(slab.buffer, index, start, bytes));
    return true;
  }

  private void record(int number, @Nullable Allocation allocation) {
    while (allocations.size() <= number) {
      allocations.add(null);
    }
    allocations.set(number, allocation);
    table.changed(number);
    views.forEachIn(number, table::changed);
  }

  /** A place with no slab, if there is one. */
  private int emptiest() {
    return least(index -> slabs[index] == null ? -1 : used(index));
  }

  private int least(IntToLongFunction measure) {
    int best = 0;
    for (int index = 1; index < slabs.length; index++) {
      best = measure.applyAsLong(index) < measure.applyAsLong(best) ? index : best;
    }
    return best;
  }

  private long used(int index) {
    Slab slab = slabs[index];
    return slab == null ? 0 : slab.used;
  }

  private long capacity(int index) {
    Slab slab = slabs[index];
    return slab == null ? 0 : slab.capacity;
  }

  private long held() {
    return IntStream.range(0, slabs.length).mapToLong(this::capacity).sum();
  }

  private void releaseEmpty(long keepBytes) {
    long allowance = keepBytes;
    for (int index = 0; index < slabs.length; index++) {
      Slab slab = slabs[index];
      if (slab == null || slab.used > 0) {
        continue;
      }
      if (slab.capacity <= allowance) {
        allowance -= slab.capacity;
      } else {
        CL.clReleaseMemObject(slab.buffer);
        slabs[index] = null;
      }
    }
  }

  private static long footprint(long bytes) {
    return Math.max(ALIGNMENT, (bytes + ALIGNMENT - 1) & -ALIGNMENT);
  }
}
