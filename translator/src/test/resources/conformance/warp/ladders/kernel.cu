constexpr unsigned kAll = 0xffffffffu;

// Of many sizes and both signs, so that a sum in another order has other bits.
__device__ float number(unsigned seed) {
  unsigned bits = (blockIdx.x * 977 + threadIdx.x + seed) * 0x9e3779b1u;
  bits = (bits ^ bits >> 15) * 0x85ebca6bu;
  return __uint_as_float((bits & 0x87ffffffu) | 0x38000000u);
}

__device__ float& result(float* out, int row) {
  return out[(row * gridDim.x + blockIdx.x) * blockDim.x + threadIdx.x];
}

__device__ float sum_down(float x) {
  for (int distance = 16; distance > 0; distance /= 2) x += __shfl_down_sync(kAll, x, distance);
  return x;
}

extern "C" __global__ void butterflies(float* out) {
  float sum = number(1), peak = number(2), rising = number(3), eights = number(4), other = number(5);
  int least = __float_as_int(number(6));
  for (int distance = 16; distance > 0; distance /= 2) {
    sum += __shfl_xor_sync(kAll, sum, distance);
    peak = fmaxf(peak, __shfl_xor_sync(kAll, peak, distance));
    least = min(least, __shfl_xor_sync(kAll, least, distance));
  }
  for (int distance = 1; distance < 32; distance *= 2) rising += __shfl_xor_sync(kAll, rising, distance);
  for (int distance = 4; distance > 0; distance /= 2) eights += __shfl_xor_sync(kAll, eights, distance, 8);
  other += __shfl_xor_sync(kAll, other, 2);
  other = fminf(other, __shfl_xor_sync(kAll, other, 16));
  other += __shfl_xor_sync(kAll, other, 8);
  result(out, 0) = sum;
  result(out, 1) = peak;
  result(out, 2) = least;
  result(out, 3) = rising;
  result(out, 4) = eights;
  result(out, 5) = other;
}

extern "C" __global__ void for_first_lanes(float* out) {
  __shared__ float of_warps[32];
  int lane = threadIdx.x % 32;
  float sum = sum_down(number(7)), fours = number(8), guarded = number(9);
  if (lane == 0) of_warps[threadIdx.x / 32] = sum;
  __syncthreads();
  if (threadIdx.x < 32) {
    sum = sum_down(lane < blockDim.x / 32 ? of_warps[lane] : 0);
    if (threadIdx.x == 0) result(out, 0) = sum;
  }
  for (int distance = 2; distance > 0; distance /= 2) fours += __shfl_down_sync(kAll, fours, distance, 4);
  if (lane % 4 == 0) result(out, 1) = fours;
  result(out, 2) = __shfl_sync(kAll, sum_down(number(10)), 0);
#pragma unroll
  for (int distance = 1; distance < 32; distance *= 2) {
    asm volatile("{ .reg .f32 t; .reg .pred p; shfl.sync.down.b32 t|p, %0, %1, 31, -1; @p add.f32 t, t, %0; mov.f32 %0, t; }"
                 : "+f"(guarded) : "r"(distance));
  }
  if (lane == 0) result(out, 3) = guarded;
}

// None of these is a butterfly in the lanes whose results are kept.
extern "C" __global__ void lookalikes(float* out) {
  int lane = threadIdx.x % 32;
  result(out, 0) = sum_down(number(11));
  float second = sum_down(number(12)), difference = number(13), watched = number(14), midway = 0, twice = number(15);
  if (lane == 1) result(out, 1) = second;
  result(out, 2) = __shfl_sync(kAll, sum_down(number(16)), 3);
  double wide = number(17);
  for (int distance = 16; distance > 0; distance /= 2) {
    difference -= __shfl_xor_sync(kAll, difference, distance);
    watched += __shfl_xor_sync(kAll, watched, distance);
    if (distance == 4) midway = watched;
    twice += __shfl_xor_sync(kAll, twice, distance > 2 ? 8 : 3);
    wide += __shfl_xor_sync(kAll, wide, distance);
  }
  result(out, 3) = difference;
  result(out, 4) = watched;
  result(out, 5) = midway;
  result(out, 6) = twice;
  result(out, 7) = wide;
}
