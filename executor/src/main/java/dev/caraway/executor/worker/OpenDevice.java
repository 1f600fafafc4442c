package dev.caraway.executor.worker;

import dev.caraway.executor.wire.DeviceChoice;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** A context and its one in-order queue. */
final class OpenDevice {
  /** Some drivers count bytes in 32 bits, so no one command moves more than this. */
  private static final long MAX_COMMAND_BYTES = 1L << 30;

  /** A GPU may fill and copy with kernels of its own. This takes a board's 0.1 s at 640 MB/s. */
  private static final long MAX_WATCHED_COMMAND_BYTES = 64L << 20;

  private static final int MAX_PATTERN_BYTES = 16;

  final DeviceChoice limits;
  final cl_device_id id;
  final cl_context context;
  final cl_command_queue queue;
  final QueueHold hold;
  final boolean isCpu;

  /** Whether events have times. OpenCL requires it, but Mesa has none on Mali. */
  final boolean hasClock;

  private final long commandBytes;
  private final ByteBuffer small = ByteBuffer.allocateDirect(4096);

  /** One of OpenCL's calls that first tells a size and then fills a buffer. */
  interface Query {
    void ask(long size, @Nullable Pointer value, long[] needed);
  }

  @SuppressWarnings("deprecation") // Its replacement needs OpenCL 2.0.
  OpenDevice(DeviceChoice choice) {
    limits = choice;
    commandBytes = choice.watchdogMillis() > 0 ? MAX_WATCHED_COMMAND_BYTES : MAX_COMMAND_BYTES;
    cl_platform_id[] platforms = Platforms.platforms();
    cl_device_id[] devices =
        choice.platformIndex() < platforms.length
            ? Platforms.devices(platforms[choice.platformIndex()])
            : new cl_device_id[0];
    if (choice.deviceIndex() >= devices.length
        || !Platforms.name(devices[choice.deviceIndex()]).equals(choice.name())) {
      throw new CLException("the driver no longer offers " + choice.name());
    }
    id = devices[choice.deviceIndex()];
    cl_context_properties properties = new cl_context_properties();
    properties.addProperty(CL.CL_CONTEXT_PLATFORM, platforms[choice.platformIndex()]);
    context = CL.clCreateContext(properties, 1, new cl_device_id[] {id}, null, null, null);
    cl_command_queue timed = null;
    try {
      timed = CL.clCreateCommandQueue(context, id, CL.CL_QUEUE_PROFILING_ENABLE, null);
    } catch (CLException refusal) {
      if (refusal.getStatus() != CL.CL_INVALID_QUEUE_PROPERTIES) {
        throw refusal;
      }
    }
    hasClock = timed != null;
    queue = timed == null ? CL.clCreateCommandQueue(context, id, 0, null) : timed;
    hold = new QueueHold(context, queue);
    ByteBuffer type =
        query(
            (size, value, needed) ->
                CL.clGetDeviceInfo(id, CL.CL_DEVICE_TYPE, size, value, needed));
    isCpu = (type.getLong() & ~CL.CL_DEVICE_TYPE_DEFAULT) == CL.CL_DEVICE_TYPE_CPU;
  }

  void finish() {
    hold.release();
    CL.clFinish(queue);
  }

  void await(cl_event event) {
    hold.release();
    CL.clFlush(queue);
    CL.clWaitForEvents(1, new cl_event[] {event});
  }

  static ByteBuffer query(Query query) {
    long[] needed = new long[1];
    query.ask(0, null, needed);
    byte[] value = new byte[(int) needed[0]];
    if (value.length > 0) {
      query.ask(value.length, Pointer.to(value), needed);
    }
    return ByteBuffer.wrap(value).order(ByteOrder.LITTLE_ENDIAN);
  }

  static byte[] toArray(ByteBuffer bytes) {
    byte[] array = new byte[bytes.remaining()];
    bytes.get(bytes.position(), array);
    return array;
  }

  /** A buffer that holds nothing of another process. Drivers allocate lazily, so it is touched. */
  cl_mem allocate(long bytes) throws NoRoom {
    cl_mem buffer = null;
    try {
      buffer = CL.clCreateBuffer(context, CL.CL_MEM_READ_WRITE, bytes, null, null);
      zero(buffer, 0, limits.hostMemory() ? 1 : bytes);
      finish();
      return buffer;
    } catch (CLException failure) {
      boolean full =
          switch (failure.getStatus()) {
            case CL.CL_MEM_OBJECT_ALLOCATION_FAILURE,
                CL.CL_OUT_OF_RESOURCES,
                CL.CL_OUT_OF_HOST_MEMORY,
                CL.CL_INVALID_BUFFER_SIZE ->
                true;
            default -> false;
          };
      if (!full) {
        throw failure;
      }
      if (buffer != null) {
        CL.clReleaseMemObject(buffer);
      }
      throw new NoRoom(bytes);
    }
  }

  /** Shows a driver host memory that transfers will use, so that it can skip its own staging. */
  void pin(ByteBuffer memory) {
    if (!limits.hostMemory()) {
      cl_mem buffer =
          CL.clCreateBuffer(
              context, CL.CL_MEM_USE_HOST_PTR, memory.capacity(), Pointer.to(memory), null);
      CL.clEnqueueMapBuffer(
          queue,
          buffer,
          true,
          CL.CL_MAP_READ | CL.CL_MAP_WRITE,
          0,
          memory.capacity(),
          0,
          null,
          null,
          null);
    }
  }

  /** A buffer with that content, made without waiting for the queue. */
  cl_mem holding(ByteBuffer content) {
    long flags = CL.CL_MEM_READ_WRITE | CL.CL_MEM_COPY_HOST_PTR;
    return CL.clCreateBuffer(
        context, flags, content.remaining(), Pointer.to(toArray(content)), null);
  }

  void zero(cl_mem buffer, long offset, long bytes) {
    fill(buffer, offset, new byte[1], bytes);
  }

  /** Whether {@link #fill} can repeat a pattern of that size from that offset. */
  static boolean canFill(long offset, int patternBytes) {
    return Integer.bitCount(patternBytes) == 1
        && patternBytes <= MAX_PATTERN_BYTES
        && offset % patternBytes == 0;
  }

  void fill(cl_mem buffer, long offset, byte[] pattern, long bytes) {
    long body = offset % MAX_PATTERN_BYTES == 0 && bytes > 4096 ? bytes & -MAX_PATTERN_BYTES : 0;
    if (body > 0) {
      // CPU drivers store one pattern at a time.
      byte[] wide = new byte[MAX_PATTERN_BYTES];
      for (int i = 0; i < wide.length; i++) {
        wide[i] = pattern[i % pattern.length];
      }
      enqueueFill(buffer, offset, wide, body);
    }
    enqueueFill(buffer, offset + body, pattern, bytes - body);
  }

  /** Copies between ranges that do not overlap. */
  void copy(cl_mem from, long fromOffset, cl_mem to, long toOffset, long bytes) {
    for (long done = 0; done < bytes; done += commandBytes) {
      long count = Math.min(commandBytes, bytes - done);
      CL.clEnqueueCopyBuffer(
          queue, from, to, fromOffset + done, toOffset + done, count, 0, null, null);
      sendIfLong(count);
    }
  }

  /** Makes a long command a piece of work of its own, for a watchdog to time alone. */
  private void sendIfLong(long bytes) {
    if (bytes == commandBytes) {
      CL.clFlush(queue);
    }
  }

  /** Waits for the queue, and reads a little. */
  ByteBuffer read(cl_mem buffer, long offset, int bytes) {
    // JOCL pins an array for the whole call, which would stall every other thread's allocation.
    ByteBuffer content = bytes <= small.capacity() ? small : ByteBuffer.allocateDirect(bytes);
    read(buffer, offset, content.slice(0, bytes));
    return ByteBuffer.wrap(toArray(content.slice(0, bytes))).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Waits for the queue, and fills a direct buffer from its index 0 to its limit. */
  void read(cl_mem buffer, long offset, ByteBuffer into) {
    hold.release();
    CL.clEnqueueReadBuffer(
        queue, buffer, true, offset, into.limit(), Pointer.to(into), 0, null, null);
  }

  /** Waits for the queue, and stores a direct buffer from its index 0 to its limit. */
  void write(cl_mem buffer, long offset, ByteBuffer from) {
    hold.release();
    CL.clEnqueueWriteBuffer(
        queue, buffer, true, offset, from.limit(), Pointer.to(from), 0, null, null);
  }

  private void enqueueFill(cl_mem buffer, long offset, byte[] pattern, long bytes) {
    for (long done = 0; done < bytes; done += commandBytes) {
      long count = Math.min(commandBytes, bytes - done);
      // Apple's driver breaks if it is given no event.
      cl_event event = new cl_event();
      CL.clEnqueueFillBuffer(
          queue, buffer, Pointer.to(pattern), pattern.length, offset + done, count, 0, null, event);
      CL.clReleaseEvent(event);
      sendIfLong(count);
    }
  }
}
