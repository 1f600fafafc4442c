package dev.caraway.executor.worker;

import dev.caraway.executor.wire.Connection;
import dev.caraway.executor.wire.Span;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_mem;

/**
 * Moves bulk data between the socket and the device. Host memory is mapped, so that the socket
 * reads and writes it in place; other devices are reached through one pinned buffer.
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

  void upload(Span span) throws IOException, Connection.AbandonedUpload {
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
        CL.clEnqueueWriteBuffer(
            device.queue,
            allocation.buffer(),
            true,
            offset,
            count,
            Pointer.to(staging),
            0,
            null,
            null);
      }
      offset += count;
    }
    connection.finishUpload();
  }

  void download(Span span) throws IOException {
    Slabs.Allocation allocation = slabs.get(span.pointer());
    long offset = allocation.offsetOf(span.pointer());
    for (long end = offset + span.bytes(); offset < end; ) {
      int count = nextCount(end - offset);
      if (count > staging.capacity()) {
        ByteBuffer mapped = map(allocation.buffer(), CL.CL_MAP_READ, offset, count);
        connection.write(mapped.duplicate());
        unmap(allocation.buffer(), mapped);
      } else {
        CL.clEnqueueReadBuffer(
            device.queue,
            allocation.buffer(),
            true,
            offset,
            count,
            Pointer.to(staging),
            0,
            null,
            null);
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
    CL.clFinish(device.queue);
  }
}
