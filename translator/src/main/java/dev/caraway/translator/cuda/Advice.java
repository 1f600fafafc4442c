package dev.caraway.translator.cuda;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Adds what to do to clang's messages about missing headers and names. */
final class Advice {
  private static final Pattern NOT_FOUND = Pattern.compile("'(.+)' file not found");
  private static final Pattern HOST_LIBRARY =
      Pattern.compile(
          "(cublas|cufft|cusparse|cusolver|cudnn|cutensor|cudss|cudla|cufile|cupti|npp|nccl"
              + "|nvrtc|nvjpeg|nvJitLink|nvml|nvToolsExt|nvtx|nvvm|nvPTXCompiler|nvsci|NvInfer|mpi\\.h"
              + "|omp\\.h|cuda_?(gl|egl|vdpau|d3d\\d+)(_interop)?\\.h|GL/|GLES|GLFW/|EGL/|vulkan/"
              + "|opencv|torch/|ATen/|c10/|pybind11/|Python\\.h|windows\\.h|conio\\.h).*",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern NOT_OFFERED =
      Pattern.compile("cuda_(fp[468]|awbarrier|occupancy)\\.h|curand_\\w+\\.h");
  private static final Pattern CCCL = Pattern.compile("(cub|thrust|cuda)/.*");

  private Advice() {}

  static String improve(String message, Upload upload) {
    if (message.startsWith("no template named 'texture'")) {
      return message + ": texture references were removed in CUDA 12; pass a cudaTextureObject_t";
    }
    Matcher notFound = NOT_FOUND.matcher(message);
    return notFound.matches() ? message + ": " + forMissing(notFound.group(1), upload) : message;
  }

  private static String forMissing(String header, Upload upload) {
    if (HOST_LIBRARY.matcher(header).matches()) {
      return "it belongs to a host library, and only device code runs here."
          + " Remove this #include and the host code that uses it";
    }
    if (NOT_OFFERED.matcher(header).matches()) {
      return "this CUDA header is not supported";
    }
    if (CCCL.matcher(header).matches()) {
      return "it is part of CCCL, which the server offers when started with --include-dir";
    }
    if (header.startsWith("/") || header.startsWith("../")) {
      return "only the upload and the server's header folders can be included";
    }
    String baseName = header.substring(header.lastIndexOf('/') + 1);
    return upload.names().contains(baseName)
        ? "the upload has '" + baseName + "'; send it under the name '" + header + "'"
        : "add it to the upload, after the source";
  }
}
