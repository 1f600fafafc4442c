import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** The benchmark's kernel in OpenCL C, launched from this process. */
final class DirectOpenCl {
  static final int THREADS = 32;

  private static final String SOURCE =
      "kernel void add(global uint *p, uint n) { p[get_local_id(0)] += n; }";
  private static final long ALL_DEVICES = 0xFFFFFFFFL;
  private static final long[] RANGE = {THREADS};

  private final cl_command_queue queue;
  private final cl_command_queue timedQueue;
  private final cl_kernel kernel;
  private final cl_mem sums;
  private int added;

  @SuppressWarnings("deprecation")
  DirectOpenCl(String deviceName) {
    cl_device_id device = find(deviceName);
    CL.setExceptionsEnabled(true);
    cl_context context = CL.clCreateContext(null, 1, new cl_device_id[] {device}, null, null, null);
    queue = CL.clCreateCommandQueue(context, device, 0, null);
    timedQueue = CL.clCreateCommandQueue(context, device, CL.CL_QUEUE_PROFILING_ENABLE, null);
    cl_program program =
        CL.clCreateProgramWithSource(context, 1, new String[] {SOURCE}, null, null);
    CL.clBuildProgram(program, 0, null, null, null, null);
    kernel = CL.clCreateKernel(program, "add", null);
    sums =
        CL.clCreateBuffer(
            context,
            CL.CL_MEM_COPY_HOST_PTR,
            THREADS * Sizeof.cl_uint,
            Pointer.to(new int[THREADS]),
            null);
    CL.clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(sums));
  }

  private static cl_device_id find(String name) {
    cl_platform_id[] platforms = new cl_platform_id[16];
    int[] platformCount = {0};
    CL.clGetPlatformIDs(platforms.length, platforms, platformCount);
    for (int p = 0; p < platformCount[0]; p++) {
      cl_device_id[] devices = new cl_device_id[64];
      int[] deviceCount = {0};
      CL.clGetDeviceIDs(platforms[p], ALL_DEVICES, devices.length, devices, deviceCount);
      for (int d = 0; d < deviceCount[0]; d++) {
        byte[] text = new byte[1024];
        CL.clGetDeviceInfo(devices[d], CL.CL_DEVICE_NAME, text.length, Pointer.to(text), null);
        if (new String(text, UTF_8).trim().equals(name)) {
          return devices[d];
        }
      }
    }
    throw new IllegalStateException("The OpenCL loader does not offer " + name);
  }

  /** Adds 1, 2 and so on, a launch for each, with no events or profiling. */
  void launchAndFinish(int launches) {
    for (int amount = 1; amount <= launches; amount++) {
      launch(queue, amount, null);
    }
    CL.clFinish(queue);
  }

  /** The same, and reads each launch's device time, as the service does for its report. */
  void launchAndTime(int launches) {
    cl_event[] events = new cl_event[launches];
    for (int i = 0; i < launches; i++) {
      events[i] = new cl_event();
      launch(timedQueue, i + 1, events[i]);
    }
    CL.clFinish(timedQueue);
    Pointer stamp = Pointer.to(new long[1]);
    for (cl_event event : events) {
      CL.clGetEventProfilingInfo(event, CL.CL_PROFILING_COMMAND_START, Sizeof.cl_ulong, stamp, null);
      CL.clGetEventProfilingInfo(event, CL.CL_PROFILING_COMMAND_END, Sizeof.cl_ulong, stamp, null);
      CL.clReleaseEvent(event);
    }
  }

  private void launch(cl_command_queue on, int amount, cl_event event) {
    added += amount;
    CL.clSetKernelArg(kernel, 1, Sizeof.cl_uint, Pointer.to(new int[] {amount}));
    CL.clEnqueueNDRangeKernel(on, kernel, 1, null, RANGE, RANGE, 0, null, event);
  }

  boolean sumsAreRight() {
    int[] values = new int[THREADS];
    CL.clEnqueueReadBuffer(
        queue, sums, true, 0, THREADS * Sizeof.cl_uint, Pointer.to(values), 0, null, null);
    return IntStream.of(values).allMatch(sum -> sum == added);
  }
}
