// kernels: scale<float, 4>; scale<double, 2>; ns::hidden; sample
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <device_launch_parameters.h>

#include <algorithm>
#include <chrono>
#include <complex>
#include <fstream>
#include <iostream>
#include <memory>
#include <random>
#include <thread>
#include <vector>

#if !defined(__DRIVER_TYPES_H__) || !defined(__CUDA_RUNTIME_H__) || !defined(__NVCC__)
#error "helpers test these"
#endif

__constant__ float weights[4];
__managed__ int total;

template <class T, int N> __global__ void scale(T* values, T by) {
  values[threadIdx.x] *= by * N * weights[0];
}

namespace ns {
static __global__ void hidden(std::complex<float>* z) { z[0] = z[1] * z[2] + std::abs(z[3]); }
}  // namespace ns

__global__ void sample(float4* out, cudaTextureObject_t image, cudaPitchedPtr plane) {
  uchar4 texel = tex1Dfetch<uchar4>(image, 3);
  out[std::min<size_t>(texel.x, plane.pitch)] = tex2D<float4>(image, 0.5f, 1);
}

template <class T> void check(T status) {
  if (status) std::cerr << cudaGetErrorName(status) << '\n';
}

int main() {
  cudaDeviceProp device;
  check(cudaGetDeviceProperties(&device, 0));
  dim3 blockDim(min(device.maxThreadsPerBlock, 256)), gridDim = {2, 2};
  float* values = nullptr;
  check(cudaMalloc(&values, 1024));
  std::unique_ptr<float, decltype(&cudaFree)> owner(values, cudaFree);
  std::vector<float> host(4, rsqrtf(2.f) + normcdf(0.5) + pow(2.f, 3) + abs(-1.5) + isnan(1.f));
  check(cudaMemcpyToSymbol(weights, host.data(), sizeof weights));

  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  int grid, block;
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, scale<float, 4>);
  cudaFuncSetAttribute(sample, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536);
  scale<float, 4><<<gridDim, blockDim, 0, stream>>>(values, 2);
  ns::hidden<<<1, 1>>>(NULL);
  void* arguments[] = {&values};
  cudaLaunchKernel((void*)scale<double, 2>, {1, 1, 1}, 32, arguments, 0, NULL);
  cudaLaunchHostFunc(stream, [](void*) {}, nullptr);

  cudaChannelFormatDesc format = cudaCreateChannelDesc<float4>();
  cudaArray* array;
  cudaMallocArray(&array, &format, 16, 16);
  cudaResourceDesc resource = {};
  resource.res.array.array = array;
  cudaTextureDesc sampling = {};
  sampling.addressMode[0] = cudaAddressModeWrap;
  cudaTextureObject_t image;
  cudaCreateTextureObject(&image, &resource, &sampling, NULL);
  cudaProfilerStop();
  return total + cudaDeviceSynchronize();
}
