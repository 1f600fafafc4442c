package dev.caraway.executor.worker;

import org.jocl.CL;
import org.jocl.cl_mem;

/** Memory that launches borrow one after another. It grows to the most that any has needed. */
final class WorkBuffer {
  private final OpenDevice device;
  private final cl_mem placeholder;
  private cl_mem buffer;
  private long size;

  WorkBuffer(OpenDevice device, cl_mem placeholder) {
    this.device = device;
    this.placeholder = placeholder;
    buffer = placeholder;
  }

  cl_mem buffer() {
    return buffer;
  }

  /** Returns whether it had to grow, and so has lost what it held. */
  boolean reserve(long bytes) throws NoRoom {
    if (bytes <= size) {
      return false;
    }
    if (bytes > device.limits.maxBufferBytes()) {
      throw new NoRoom(bytes);
    }
    // So that an earlier kernel's crash is not taken for a full device.
    drop();
    buffer = device.allocate(bytes);
    size = bytes;
    return true;
  }

  void drop() {
    if (size > 0) {
      device.finish();
      CL.clReleaseMemObject(buffer);
      buffer = placeholder;
      size = 0;
    }
  }
}
