template <int kDivisor>
__device__ unsigned quotients(int small) {
  unsigned large = small * 4099u;
  return small / kDivisor + 3 * ((small + 5) % kDivisor) + 5 * ((small - 700) / kDivisor) + 7 * (large / kDivisor) +
         11 * ((unsigned)small * 7 % kDivisor);
}

// The dividends' ranges are known from the launch, and some are small enough for a narrow product.
extern "C" __global__ void divide(unsigned* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned digest = quotients<3>(i);
  digest = 31 * digest + quotients<7>(i);
  digest = 31 * digest + quotients<10>(i);
  digest = 31 * digest + quotients<38>(i);
  digest = 31 * digest + quotients<641>(i);
  out[i] = 31 * digest + quotients<1000>(i);
}
