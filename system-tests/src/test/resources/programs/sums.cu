// All terms of a total are the same, so every order gives the same sum. A thread has only one, since on a CPU a
// second attempt hardly ever fails, and nothing would be queued.
extern "C" __global__ void crowd(int kinds, float term, float* totals, float* others) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  // Assembly keeps the compiler from merging the two.
  if (i % 2) asm volatile("red.add.f32 [%0], %1;" ::"l"(totals + i / 2 % kinds * 1024), "f"(term));
  else asm volatile("red.add.f32 [%0], 0f3f800000;" ::"l"(others - i / 2 % 2));
}

extern "C" __global__ void crowd_wide(double term, double* total) { atomicAdd(total, term); }

// No other thread touches a thread's sum, so its terms must be added in their order.
extern "C" __global__ void own(int count, const float* __restrict__ terms, float* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  for (int k = 0; k < count; k++) atomicAdd(&sums[i], terms[k]);
}
