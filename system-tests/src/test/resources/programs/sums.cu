// Every thread adds the same term to one of a few totals, so every order gives the same sums.
extern "C" __global__ void crowd(int kinds, float term, float* totals, float* others) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  atomicAdd(&totals[i % kinds], term);
  atomicAdd(&others[-(i % 2)], 1.f);
}

extern "C" __global__ void crowd_wide(int turns, double term, double* total) {
  for (int turn = 0; turn < turns; turn++) atomicAdd(total, term);
}

// No other thread touches a thread's sum, so its terms must be added in their order.
extern "C" __global__ void own(int count, const float* __restrict__ terms, float* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < count; k++) atomicAdd(&sums[i], terms[k]);
}
