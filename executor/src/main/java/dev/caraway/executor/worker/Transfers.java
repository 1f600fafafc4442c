package dev.caraway.executor.worker;

import dev.caraway.executor.wire.Connection;
import dev.caraway.executor.wire.SharedSlots;
import dev.caraway.executor.wire.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * Moves bulk data between the host and the device, through shared slots or the socket. For the
 * socket, host memory is mapped, so that it reads and writes it in place; other devices are reached
 * through one pinned buffer.
 */
final class Transfers {
  private static final int STAGING_BYTES = 1 << 20;
  private static final int MAP_FROM_BYTES = 256 * 1024;
  private static final int MAP_BYTES = 64 << 20;

  private final OpenDevice device;
  private final Slabs slabs;
  private final Connection connection;
  private final ByteBuffer staging;

  Transfers(OpenDevice device, Slabs slabs, Connection connection) {
    this.device = device;
    this.slabs = slabs;
    this.connection = connection;
    staging = device.limits.hostMemory() ? ByteBuffer.allocateDirect(MAP_FROM_BYTES) : pinned();
  }

  void upload(Span span, @Nullable SharedSlots slots)
      throws IOException, Connection.AbandonedUpload {
    if (slots == null || !SharedSlots.suit(span)) {
      uploadFromSocket(span);
      return;
    }
    Slabs.Allocation allocation = slabs.get(span.pointer());
    long offset = allocation.offsetOf(span.pointer());
    for (ByteBuffer slot = slots.receive(); slot != null; slot = slots.receive()) {
      device.write(allocation.buffer(), offset, slot);
      offset += slot.limit();
    }
  }

  void discardUpload(Span span, @Nullable SharedSlots slots)
      throws IOException, Connection.AbandonedUpload {
    if (slots == null || !SharedSlots.suit(span)) {
      connection.finishUpload();
      return;
    }
    while (slots.receive() != null) {
      // The sender needs each slot back.
    }
  }

  void download(Span span, @Nullable SharedSlots slots) throws IOException {
    if (slots == null || !SharedSlots.suit(span)) {
      downloadToSocket(span);
      return;
    }
    Slabs.Allocation allocation = slabs.get(span.pointer());
    for (long done = 0; done < span.bytes(); ) {
      ByteBuffer slot = slots.claim();
      slot.limit((int) Math.min(slot.capacity(), span.bytes() - done));
      device.read(allocation.buffer(), allocation.offsetOf(span.pointer()) + done, slot);
      slots.send(slot.limit());
      done += slot.limit();
    }
    slots.endSpan(true);
  }

  private void uploadFromSocket(Span span) throws IOException, Connection.AbandonedUpload {
    Slabs.Allocation allocation = slabs.get(span.pointer());
    long offset = allocation.offsetOf(span.pointer());
    for (long end = offset + span.bytes(); offset < end; ) {
      int count = nextCount(end - offset);
      if (count > staging.capacity()) {
        ByteBuffer mapped = map(allocation.buffer(), CL.CL_MAP_WRITE, offset, count);
        try {
          connection.readUpload(mapped.duplicate());
        } finally {
          unmap(allocation.buffer(), mapped);
        }
      } else {
        connection.readUpload(staging.slice(0, count));
        device.write(allocation.buffer(), offset, staging.slice(0, count));
      }
      offset += count;
    }
    connection.finishUpload();
  }

  private void downloadToSocket(Span span) throws IOException {
    Slabs.Allocation allocation = slabs.get(span.pointer());
    long offset = allocation.offsetOf(span.pointer());
    for (long end = offset + span.bytes(); offset < end; ) {
      int count = nextCount(end - offset);
      if (count > staging.capacity()) {
        ByteBuffer mapped = map(allocation.buffer(), CL.CL_MAP_READ, offset, count);
        connection.write(mapped.duplicate());
        unmap(allocation.buffer(), mapped);
      } else {
        device.read(allocation.buffer(), offset, staging.slice(0, count));
        connection.write(staging.slice(0, count));
      }
      offset += count;
    }
  }

  private int nextCount(long left) {
    return (int) Math.min(left, device.limits.hostMemory() ? MAP_BYTES : staging.capacity());
  }

  /** Drivers pin what they allocate for the host. It stays mapped for the worker's life. */
  private ByteBuffer pinned() {
    long flags = CL.CL_MEM_READ_WRITE | CL.CL_MEM_ALLOC_HOST_PTR;
    cl_mem buffer = CL.clCreateBuffer(device.context, flags, STAGING_BYTES, null, null);
    return map(buffer, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, STAGING_BYTES);
  }

  private ByteBuffer map(cl_mem buffer, long access, long offset, int bytes) {
    return CL.clEnqueueMapBuffer(
        device.queue, buffer, true, access, offset, bytes, 0, null, null, null);
  }

  private void unmap(cl_mem buffer, ByteBuffer mapped) {
    CL.clEnqueueUnmapMemObject(device.queue, buffer, mapped, 0, null, null);
    device.finish();
  }
}
