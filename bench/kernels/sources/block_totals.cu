// 32768 blocks of 256. Every thread adds its float to one sum in shared memory.
extern "C" __global__ void block_totals(const float* in, float* totals) {
  __shared__ float total;
  if (threadIdx.x == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, in[blockIdx.x * blockDim.x + threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}
