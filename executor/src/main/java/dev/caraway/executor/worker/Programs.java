package dev.caraway.executor.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.executor.wire.Build;
import dev.caraway.executor.wire.KernelEntry;
import dev.caraway.executor.wire.Load;
import dev.caraway.stream.Protocol;
import dev.caraway.translator.abi.Argument;
import dev.caraway.translator.abi.Status;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_mem;
import org.jocl.cl_program;

/** Builds programs into binaries, and loads kernels from them. */
final class Programs {
  private static final int MAX_LOG_CHARS = 1 << 16;

  private final OpenDevice device;
  private final List<cl_program> programs = new ArrayList<>();
  private final List<LoadedKernel> kernels = new ArrayList<>();

  Programs(OpenDevice device) {
    this.device = device;
  }

  LoadedKernel kernel(int number) {
    return kernels.get(number);
  }

  Build.Result build(Build build) {
    cl_program program = fromSource(build.source());
    List<LoadedKernel> built = new ArrayList<>();
    try {
      compile(program, build.options());
      String log = log(program);
      List<Integer> limits = new ArrayList<>();
      for (KernelEntry entry : build.kernels()) {
        // This also catches a driver that reports success and leaves the kernel out.
        LoadedKernel kernel = new LoadedKernel(program, entry);
        built.add(kernel);
        limits.add(kernel.workGroupLimit(device));
        if (build.warmUp()) {
          warmUp(kernel);
        }
      }
      return new Build.Result(true, log, binary(program), limits);
    } catch (CLException failure) {
      return new Build.Result(false, explain(failure, program), ByteBuffer.allocate(0), List.of());
    } finally {
      built.forEach(LoadedKernel::release);
      CL.clReleaseProgram(program);
    }
  }

  /** Returns why the kernels could not be loaded, or nothing. */
  String load(Load load) {
    int before = kernels.size();
    try {
      cl_program program =
          load.binary()
              ? fromBinary(load.code())
              : fromSource(UTF_8.decode(load.code()).toString());
      programs.add(program);
      compile(program, load.options());
      for (KernelEntry entry : load.kernels()) {
        LoadedKernel kernel = new LoadedKernel(program, entry);
        kernels.add(kernel);
        if (load.warmUp()) {
          warmUp(kernel);
        }
      }
      return "";
    } catch (CLException failure) {
      releaseKernels(before);
      return CL.stringFor_errorCode(failure.getStatus());
    }
  }

  void unloadAll() {
    releaseKernels(0);
    programs.forEach(CL::clReleaseProgram);
    programs.clear();
  }

  private void releaseKernels(int from) {
    List<LoadedKernel> released = kernels.subList(from, kernels.size());
    released.forEach(LoadedKernel::release);
    released.clear();
  }

  private cl_program fromSource(String source) {
    return CL.clCreateProgramWithSource(device.context, 1, new String[] {source}, null, null);
  }

  private cl_program fromBinary(ByteBuffer binary) {
    return CL.clCreateProgramWithBinary(
        device.context,
        1,
        new cl_device_id[] {device.id},
        new long[] {binary.remaining()},
        new byte[][] {OpenDevice.toArray(binary)},
        new int[1],
        null);
  }

  private void compile(cl_program program, String options) {
    CL.clBuildProgram(program, 1, new cl_device_id[] {device.id}, options, null, null);
  }

  /** Launches a kernel with an empty grid, so that the driver finishes compiling it. */
  private void warmUp(LoadedKernel kernel) {
    long[] group = new long[3];
    CL.clGetKernelWorkGroupInfo(
        kernel.first().handle,
        device.id,
        CL.CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
        3L * Sizeof.size_t,
        Pointer.to(group),
        null);
    Arrays.setAll(group, axis -> Math.max(1, group[axis]));
    if (group[0] * group[1] * group[2] > kernel.workGroupLimit(device)
        || kernel.takesImages
        || !Arrays.asList(kernel.arguments).contains(Argument.of(Argument.Kind.GRID, 0))) {
      return;
    }
    cl_mem zeros = device.holding(ByteBuffer.allocate(Status.WORDS * Integer.BYTES));
    try {
      for (int i = 0; i < kernel.arguments.length; i++) {
        int size = kernel.arguments[i].size();
        switch (kernel.arguments[i].kind().form()) {
          case BYTES -> kernel.first().setBytes(i, ByteBuffer.allocate(size), 0, size);
          case BUFFER -> kernel.first().setBuffer(i, zeros);
          case ULONG -> kernel.first().setScalar(i, Long.BYTES, 0);
          case UINT -> kernel.first().setScalar(i, Integer.BYTES, 0);
          case LOCAL -> kernel.first().setLocal(i, 16);
        }
      }
      CL.clEnqueueNDRangeKernel(
          device.queue, kernel.first().handle, 3, null, group, group, 0, null, null);
      device.finish();
    } finally {
      CL.clReleaseMemObject(zeros);
    }
  }

  private static ByteBuffer binary(cl_program program) {
    long[] size = new long[1];
    CL.clGetProgramInfo(program, CL.CL_PROGRAM_BINARY_SIZES, Sizeof.size_t, Pointer.to(size), null);
    if (size[0] == 0 || size[0] > Protocol.MAX_FRAME_BYTES / 2) {
      return ByteBuffer.allocate(0);
    }
    byte[] binary = new byte[(int) size[0]];
    CL.clGetProgramInfo(
        program, CL.CL_PROGRAM_BINARIES, Sizeof.POINTER, Pointer.to(Pointer.to(binary)), null);
    return ByteBuffer.wrap(binary);
  }

  private String explain(CLException failure, cl_program program) {
    return (CL.stringFor_errorCode(failure.getStatus()) + "\n" + log(program)).trim();
  }

  private String log(cl_program program) {
    ByteBuffer log =
        OpenDevice.query(
            (size, value, needed) ->
                CL.clGetProgramBuildInfo(
                    program, device.id, CL.CL_PROGRAM_BUILD_LOG, size, value, needed));
    return UTF_8.decode(log.limit(Math.min(log.limit(), MAX_LOG_CHARS))).toString().trim();
  }
}
