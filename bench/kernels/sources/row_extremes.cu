// 16777216 values; blocks of 256. Each warp centres its 32 values, and scales them by their reach and their signs.
extern "C" __global__ void row_extremes(const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float value = in[i], sum = value, reach = fabsf(value);
  for (int distance = 16; distance > 0; distance /= 2) {
    sum += __shfl_xor_sync(~0u, sum, distance);
    reach = fmaxf(reach, __shfl_xor_sync(~0u, reach, distance));
  }
  int signs = __reduce_add_sync(~0u, value < 0 ? -1 : 1);
  out[i] = (32 * value - sum) * reach * signs;
}
