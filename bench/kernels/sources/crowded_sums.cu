// 1048576 threads; blocks of 256. Each adds eight floats to eight of 64 sums.
extern "C" __global__ void crowded_sums(const float* terms, float* sums) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
  for (unsigned j = 0; j < 8; j++) atomicAdd(&sums[(i * 0x9e3779b1u >> 29) * 8 + j], terms[j * threads + i]);
}
