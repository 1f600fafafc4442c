// One warp after another stops coming to the loop's barriers. Its lanes part in each lap.
extern "C" __global__ void relay(unsigned* out) {
  __shared__ unsigned batons[160];
  unsigned value = threadIdx.x * 0x9e3779b1u + blockIdx.x;
  unsigned laps = 2 + threadIdx.x / 32;
  for (unsigned lap = 0; lap < laps; ++lap) {
    unsigned running = __ballot_sync(0xffffffffu, true);
    batons[threadIdx.x] = value;
    __syncthreads();
    value = 3 * value + batons[(threadIdx.x + 37) % blockDim.x];
    unsigned even = __ballot_sync(running, threadIdx.x % 2 == 0);
    if (threadIdx.x % 2 == 0) {
      value += __shfl_sync(even, value, __ffs(even) - 1);
    } else {
      value ^= __reduce_add_sync(running & ~even, value);
    }
    value += __syncthreads_count(value & 1);
  }
  out[blockIdx.x * blockDim.x + threadIdx.x] = value;
}
