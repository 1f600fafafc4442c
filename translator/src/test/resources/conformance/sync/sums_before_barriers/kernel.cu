// The terms are small integers, so any order gives one sum.
extern "C" __global__ void gather(float* out) {
  __shared__ float all, some, zero, read_back;
  __shared__ double wide;
  float* own = out + 16 * blockIdx.x;
  if (threadIdx.x == 0) {
    all = some = read_back = wide = 0;
    zero = -0.0f;
  }
  __syncthreads();
  for (int round = 0; round < 3; ++round) {
    if (round == 2 && threadIdx.x % 32 < 5 && threadIdx.x > 31) return;
    atomicAdd(&all, threadIdx.x % 7);
    atomicAdd(&wide, threadIdx.x * 0x1p30);
    if (threadIdx.x * 0x9e3779b1u >> 30 == round) atomicAdd(&some, threadIdx.x);
    if (threadIdx.x % 3 == 0) atomicAdd(&zero, -0.0f);
    __syncthreads();
    if (threadIdx.x == 1) {
      own[4 * round] = all;
      own[4 * round + 1] = wide;
      own[4 * round + 2] = some;
      own[4 * round + 3] = zero;
    }
    __syncthreads();
  }
  // Only one thread adds here, so it may read its own sum at once.
  if (threadIdx.x * 5 % blockDim.x == 35) {
    atomicAdd(&read_back, 3);
    own[12] = *(volatile float*)&read_back;
  }
  __syncthreads();
}
