package dev.caraway.executor.worker;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;
import org.jocl.cl_sampler;
import org.jspecify.annotations.Nullable;

/** An OpenCL kernel that remembers its arguments, so that only changes reach the driver. */
final class KernelObject {
  final cl_kernel handle;

  private final boolean[] known;
  private final long[] values;
  private final @Nullable cl_mem[] buffers;
  // JOCL takes a direct buffer faster than an array.
  private final ByteBuffer scalar =
      ByteBuffer.allocateDirect(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
  private final Pointer scalarPointer = Pointer.to(scalar);

  KernelObject(cl_program program, String name, int arguments) {
    handle = CL.clCreateKernel(program, name, null);
    known = new boolean[arguments];
    values = new long[arguments];
    buffers = new cl_mem[arguments];
  }

  void setScalar(int index, int size, long value) {
    if (changes(index, value)) {
      scalar.putLong(0, value);
      CL.clSetKernelArg(handle, index, size, scalarPointer);
    }
  }

  void setBytes(int index, ByteBuffer from, int offset, int size) {
    switch (size) {
      case Integer.BYTES -> setScalar(index, size, from.getInt(offset));
      case Long.BYTES -> setScalar(index, size, from.getLong(offset));
      default -> {
        byte[] bytes = OpenDevice.toArray(from.slice(offset, size));
        CL.clSetKernelArg(handle, index, size, Pointer.to(bytes));
      }
    }
  }

  void setLocal(int index, int bytes) {
    if (changes(index, bytes)) {
      CL.clSetKernelArg(handle, index, bytes, null);
    }
  }

  @SuppressWarnings("ReferenceEquality") // A new buffer can have a released one's native address.
  void setBuffer(int index, cl_mem buffer) {
    if (buffers[index] != buffer) {
      buffers[index] = buffer;
      CL.clSetKernelArg(handle, index, Sizeof.cl_mem, Pointer.to(buffer));
    }
  }

  void setSampler(int index, cl_sampler sampler) {
    CL.clSetKernelArg(handle, index, Sizeof.cl_sampler, Pointer.to(sampler));
  }

  private boolean changes(int index, long value) {
    boolean changed = !known[index] || values[index] != value;
    known[index] = true;
    values[index] = value;
    return changed;
  }
}
