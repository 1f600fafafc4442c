package dev.caraway.translator.library;

import static org.jocl.CL.CL_MEM_COPY_HOST_PTR;
import static org.jocl.CL.CL_MEM_WRITE_ONLY;
import static org.jocl.CL.clBuildProgram;
import static org.jocl.CL.clCreateBuffer;
import static org.jocl.CL.clCreateCommandQueue;
import static org.jocl.CL.clCreateContext;
import static org.jocl.CL.clCreateKernel;
import static org.jocl.CL.clCreateProgramWithSource;
import static org.jocl.CL.clEnqueueNDRangeKernel;
import static org.jocl.CL.clEnqueueReadBuffer;
import static org.jocl.CL.clGetDeviceIDs;
import static org.jocl.CL.clGetPlatformIDs;
import static org.jocl.CL.clReleaseMemObject;
import static org.jocl.CL.clSetKernelArg;
import static org.jocl.CL.setExceptionsEnabled;

import dev.caraway.translator.Dim3;
import dev.caraway.translator.KernelOptions;
import dev.caraway.translator.Target;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_platform_id;
import org.jocl.cl_program;

/** Evaluates expressions over the library on the first OpenCL device. */
final class LibraryRunner {
  /** A device that has nothing but integers and basic floats. */
  static final Target BARE = target(false, Set.of(), Set.of(Target.Quirk.NO_FMA));

  /** The same with a fused product. */
  static final Target BOARD = target(false, Set.of(), Set.of());

  static final Target CPU = target(true, EnumSet.allOf(Target.Feature.class), Set.of());

  /** A device on which the math functions are the driver's. */
  static final Target GPU = target(false, EnumSet.allOf(Target.Feature.class), Set.of());

  private static final cl_device_id DEVICE = firstDevice();
  private static final cl_context CONTEXT =
      clCreateContext(null, 1, new cl_device_id[] {DEVICE}, null, null, null);

  @SuppressWarnings("deprecation") // Its replacement is not in OpenCL 1.2.
  private static final cl_command_queue QUEUE = clCreateCommandQueue(CONTEXT, DEVICE, 0, null);

  private final List<String> expressions;
  private final cl_kernel kernel;

  /** Each expression computes a ulong from the ulongs a, b and c. */
  LibraryRunner(Target target, KernelOptions options, Collection<String> expressions) {
    this.expressions = List.copyOf(expressions);
    StringBuilder body = new StringBuilder();
    for (String expression : expressions) {
      body.append(
          "if (which == %d) out[i] = %s;%n"
              .formatted(this.expressions.indexOf(expression), expression));
    }
    List<String> words = List.of(body.toString().split("\\W+", -1));
    String source =
        String.join("\n", RuntimeLibrary.definitions(words, target, options))
            + """

            __kernel void run(__global ulong *in, __global ulong *out, int which) {
              size_t i = get_global_id(0);
              ulong a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
            """
            + body
            + "}";
    cl_program program = clCreateProgramWithSource(CONTEXT, 1, new String[] {source}, null, null);
    clBuildProgram(program, 0, null, RuntimeLibrary.buildOptions(target, "CL1.2"), null, null);
    kernel = clCreateKernel(program, "run", null);
  }

  LibraryRunner(Target target, Collection<String> expressions) {
    this(target, KernelOptions.DEFAULT, expressions);
  }

  /** A call of OpenCL's on floats, or of the library's function that takes its place. */
  static String chosen(String call, Target target) {
    String own = "f32_" + call.substring(0, call.indexOf('('));
    return RuntimeLibrary.names(target, KernelOptions.DEFAULT).contains(own) ? "f32_" + call : call;
  }

  /** One result for each row of up to three operands. */
  long[] evaluate(String expression, List<long[]> rows) {
    long[] inputs =
        rows.stream().map(r -> Arrays.copyOf(r, 3)).flatMapToLong(Arrays::stream).toArray();
    long[] results = new long[rows.size()];
    cl_mem in =
        clCreateBuffer(CONTEXT, CL_MEM_COPY_HOST_PTR, 8L * inputs.length, Pointer.to(inputs), null);
    cl_mem out = clCreateBuffer(CONTEXT, CL_MEM_WRITE_ONLY, 8L * results.length, null, null);
    clSetKernelArg(kernel, 0, Sizeof.cl_mem, Pointer.to(in));
    clSetKernelArg(kernel, 1, Sizeof.cl_mem, Pointer.to(out));
    clSetKernelArg(kernel, 2, 4, Pointer.to(new int[] {expressions.indexOf(expression)}));
    long[] global = {results.length};
    clEnqueueNDRangeKernel(QUEUE, kernel, 1, null, global, new long[] {1}, 0, null, null);
    clEnqueueReadBuffer(
        QUEUE, out, true, 0, 8L * results.length, Pointer.to(results), 0, null, null);
    clReleaseMemObject(in);
    clReleaseMemObject(out);
    return results;
  }

  private static Target target(
      boolean cpu, Set<Target.Feature> features, Set<Target.Quirk> quirks) {
    return new Target(cpu, 256, new Dim3(256, 256, 64), 4096, 1024, 0, features, quirks);
  }

  private static cl_device_id firstDevice() {
    setExceptionsEnabled(true);
    cl_platform_id[] platforms = new cl_platform_id[1];
    clGetPlatformIDs(1, platforms, null);
    cl_device_id[] devices = new cl_device_id[1];
    clGetDeviceIDs(platforms[0], 0xFFFFFFFFL, 1, devices, null);
    return devices[0];
  }
}
