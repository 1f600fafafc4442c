// kernels: fill
#include <cuda.h>

extern "C" __global__ void fill(CUdeviceptr at) { *(int*)at = 1; }

int main() {
  CUdevice device;
  CUcontext context;
  CUmodule module;
  CUfunction function;
  CUdeviceptr memory;
  int count;
  if (cuInit(0) != CUDA_SUCCESS || cuDeviceGet(&device, 0) == CUDA_ERROR_NO_DEVICE) return 1;
  cuDeviceGetAttribute(&count, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device);
  cuDeviceGetAttribute(&count, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, device);
  cuCtxCreate(&context, 0, device);
  cuModuleLoad(&module, "fill.ptx");
  cuModuleGetFunction(&function, module, "fill");
  cuMemAlloc(&memory, 4);
  void* arguments[] = {&memory};
  cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, 0, arguments, NULL);
  return cuMemcpyDtoH(&count, memory, 4);
}
