// Every thread adds to the same few places. The terms are small integers, so any order gives one sum.
extern "C" __global__ void crowd(float* sums, unsigned* tickets) {
  __shared__ float single;
  __shared__ double wide;
  __shared__ unsigned next;
  if (threadIdx.x == 0) single = wide = next = 0;
  __syncthreads();
  atomicAdd(&single, threadIdx.x % 7);
  atomicAdd(&wide, threadIdx.x * 0x1p30);
  tickets[blockIdx.x * blockDim.x + atomicInc(&next, 1000)] += 1;
  if (atomicAdd(sums + threadIdx.x % 2, 3) < 0) sums[2] = 1;
  __syncthreads();
  if (threadIdx.x == 0) {
    sums[3 + 2 * blockIdx.x] = single;
    sums[4 + 2 * blockIdx.x] = wide;
  }
}
