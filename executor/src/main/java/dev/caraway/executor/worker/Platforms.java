package dev.caraway.executor.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.caraway.executor.driver.ExtensionSurvey;
import dev.caraway.executor.wire.DeviceReport;
import dev.caraway.executor.wire.Inventory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.jocl.CL;
import org.jocl.CLException;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;
import org.jspecify.annotations.Nullable;

/** Asks the loader what it offers. */
final class Platforms {
  /** JOCL's constant for all types is -1, which rusticl rejects. */
  private static final long ALL_TYPES = 0xFFFFFFFFL;

  private static final int PLATFORM_NOT_FOUND = -1001;
  private static final int COMPUTE_CAPABILITY_MAJOR_NV = 0x4000;
  private static final int COMPUTE_CAPABILITY_MINOR_NV = 0x4001;
  private static final int REGISTERS_PER_BLOCK_NV = 0x4002;
  private static final int KERNEL_EXEC_TIMEOUT_NV = 0x4005;
  private static final long FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7;
  private static final int ATOMIC_MEMORY_CAPABILITIES = 0x1063;
  private static final int ATOMIC_FENCE_CAPABILITIES = 0x1064;
  private static final long ATOMIC_SCOPE_DEVICE = 1 << 5;

  /** Windows's limit. Few drivers tell whether there is one, so a GPU is taken to have it. */
  private static final int WATCHDOG_MILLIS = 2000;

  private Platforms() {}

  static Inventory describe() {
    Inventory found = new Inventory(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    try {
      cl_platform_id[] platforms = platforms();
      for (int index = 0; index < platforms.length; index++) {
        describePlatform(index, platforms[index], found);
      }
    } catch (CLException failure) {
      found.problems().add("the loader answered " + failure.getMessage());
    } catch (LinkageError failure) {
      String reason = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
      found.problems().add("OpenCL cannot be loaded: " + reason);
    }
    return found;
  }

  static cl_platform_id[] platforms() {
    CL.setExceptionsEnabled(true);
    int[] count = new int[1];
    try {
      CL.clGetPlatformIDs(0, null, count);
    } catch (CLException failure) {
      if (failure.getStatus() != PLATFORM_NOT_FOUND) {
        throw failure;
      }
      return new cl_platform_id[0];
    }
    cl_platform_id[] platforms = new cl_platform_id[count[0]];
    if (platforms.length > 0) {
      CL.clGetPlatformIDs(platforms.length, platforms, null);
    }
    return platforms;
  }

  static cl_device_id[] devices(cl_platform_id platform) {
    int[] count = new int[1];
    try {
      CL.clGetDeviceIDs(platform, ALL_TYPES, 0, null, count);
    } catch (CLException failure) {
      if (failure.getStatus() != CL.CL_DEVICE_NOT_FOUND) {
        throw failure;
      }
      return new cl_device_id[0];
    }
    cl_device_id[] devices = new cl_device_id[count[0]];
    if (devices.length > 0) {
      CL.clGetDeviceIDs(platform, ALL_TYPES, devices.length, devices, null);
    }
    return devices;
  }

  static String name(cl_device_id device) {
    return text(device, CL.CL_DEVICE_NAME);
  }

  private static void describePlatform(int index, cl_platform_id platform, Inventory found) {
    try {
      String name = text(platform, CL.CL_PLATFORM_NAME);
      String version = text(platform, CL.CL_PLATFORM_VERSION);
      found.platforms().add(name);
      cl_device_id[] devices = devices(platform);
      for (int i = 0; i < devices.length; i++) {
        try {
          String lack = lack(devices[i]);
          if (lack != null) {
            found.problems().add(name(devices[i]) + " " + lack);
            continue;
          }
          String driver = text(devices[i], CL.CL_DRIVER_VERSION);
          found
              .devices()
              .add(
                  new DeviceReport(
                      index, i, name, version, name(devices[i]), driver, properties(devices[i])));
        } catch (CLException failure) {
          found.problems().add("device " + i + " of " + name + " answered " + failure.getMessage());
        }
      }
    } catch (CLException failure) {
      found.problems().add("platform " + index + " answered " + failure.getMessage());
    }
  }

  private static @Nullable String lack(cl_device_id device) {
    if (text(device, CL.CL_DEVICE_VERSION).matches("OpenCL 1\\.[01]\\b.*")) {
      return "is older than OpenCL 1.2";
    } else if (number(device, CL.CL_DEVICE_AVAILABLE) == 0) {
      return "is not available";
    } else if (number(device, CL.CL_DEVICE_COMPILER_AVAILABLE) == 0) {
      return "has no compiler";
    } else if (number(device, CL.CL_DEVICE_ENDIAN_LITTLE) == 0) {
      return "is big-endian";
    }
    return null;
  }

  private static Map<String, String> properties(cl_device_id device) {
    List<String> extensions = Arrays.asList(text(device, CL.CL_DEVICE_EXTENSIONS).split(" +"));
    long type = number(device, CL.CL_DEVICE_TYPE);
    long single = number(device, CL.CL_DEVICE_SINGLE_FP_CONFIG);
    boolean gpu = (type & CL.CL_DEVICE_TYPE_GPU) != 0;
    boolean cpu = !gpu && (type & CL.CL_DEVICE_TYPE_CPU) != 0;
    ByteBuffer items = info(device, CL.CL_DEVICE_MAX_WORK_ITEM_SIZES);
    Map<String, Object> values = new TreeMap<>();
    values.put("kind", gpu ? "gpu" : cpu ? "cpu" : "accelerator");
    values.put("serialBlocks", cpu);
    values.put("watchdogMillis", gpu ? WATCHDOG_MILLIS : 0);
    values.put("computeUnits", number(device, CL.CL_DEVICE_MAX_COMPUTE_UNITS));
    values.put("memoryBytes", number(device, CL.CL_DEVICE_GLOBAL_MEM_SIZE));
    values.put("maxBufferBytes", number(device, CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    values.put("maxWorkGroupSize", number(device, CL.CL_DEVICE_MAX_WORK_GROUP_SIZE));
    values.put("maxWorkItemsX", items.getLong());
    values.put("maxWorkItemsY", items.getLong());
    values.put("maxWorkItemsZ", items.getLong());
    values.put("localMemoryBytes", number(device, CL.CL_DEVICE_LOCAL_MEM_SIZE));
    values.put("maxParameterBytes", number(device, CL.CL_DEVICE_MAX_PARAMETER_SIZE));
    values.put("FP64", extensions.contains("cl_khr_fp64"));
    values.put(
        "INT64_ATOMICS",
        extensions.contains("cl_khr_int64_base_atomics")
            && extensions.contains("cl_khr_int64_extended_atomics"));
    values.put("FLUSHES_HALVES", !text(device, CL.CL_DEVICE_PROFILE).equals("FULL_PROFILE"));
    values.put("FP32_SUBNORMALS", (single & CL.CL_FP_DENORM) != 0);
    values.put("ROUNDED_DIVIDE_SQRT", (single & FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0);
    if (extensions.contains("cl_nv_device_attribute_query")
        && extensions.contains("cl_nv_compiler_options")) {
      long major = number(device, COMPUTE_CAPABILITY_MAJOR_NV);
      values.put("ptxArchitecture", 10 * major + number(device, COMPUTE_CAPABILITY_MINOR_NV));
      values.put("registersPerBlock", number(device, REGISTERS_PER_BLOCK_NV));
      values.put("deviceFence", "ptx");
      values.put("EXACT_IMAGES", number(device, CL.CL_DEVICE_IMAGE_SUPPORT) != 0);
      values.put("PADS_LOCAL_ARGUMENTS", true);
      values.put(
          "watchdogMillis", number(device, KERNEL_EXEC_TIMEOUT_NV) == 0 ? 0 : WATCHDOG_MILLIS);
    } else {
      String fence = standardFence(device);
      values.put("deviceFence", fence);
      values.putAll(
          new ExtensionSurvey(
                  extensions,
                  query -> optionalNumbers(device, query),
                  gpu,
                  !fence.equals("atomics"))
              .properties());
    }
    Map<String, String> properties = new TreeMap<>();
    values.forEach((name, value) -> properties.put(name, value.toString()));
    return properties;
  }

  /** The device's scope is a part of OpenCL C 2.0, and an option of 3.0. */
  private static String standardFence(cl_device_id device) {
    if (text(device, CL.CL_DEVICE_VERSION).matches("OpenCL [3-9].*")) {
      long scopes =
          number(device, ATOMIC_MEMORY_CAPABILITIES) & number(device, ATOMIC_FENCE_CAPABILITIES);
      if ((scopes & ATOMIC_SCOPE_DEVICE) != 0) {
        return "opencl3";
      }
    }
    return text(device, CL.CL_DEVICE_OPENCL_C_VERSION).startsWith("OpenCL C 2.")
        ? "opencl2"
        : "atomics";
  }

  /** A driver that does not know a query still has a device to offer. */
  private static List<Long> optionalNumbers(cl_device_id device, int property) {
    ByteBuffer value;
    try {
      value = info(device, property);
    } catch (CLException unknown) {
      return List.of();
    }
    if (value.remaining() == Integer.BYTES) {
      return List.of(Integer.toUnsignedLong(value.getInt()));
    }
    return LongStream.generate(value::getLong)
        .limit(value.remaining() / Long.BYTES)
        .boxed()
        .toList();
  }

  private static long number(cl_device_id device, int property) {
    ByteBuffer value = info(device, property);
    return value.remaining() == Long.BYTES
        ? value.getLong()
        : Integer.toUnsignedLong(value.getInt());
  }

  private static String text(cl_device_id device, int property) {
    return UTF_8.decode(info(device, property)).toString().trim();
  }

  private static ByteBuffer info(cl_device_id device, int property) {
    return OpenDevice.query(
        (size, value, needed) -> CL.clGetDeviceInfo(device, property, size, value, needed));
  }

  private static String text(cl_platform_id platform, int property) {
    ByteBuffer text =
        OpenDevice.query(
            (size, value, needed) -> CL.clGetPlatformInfo(platform, property, size, value, needed));
    return UTF_8.decode(text).toString().trim();
  }
}
