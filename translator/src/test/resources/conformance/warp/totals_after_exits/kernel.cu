constexpr unsigned kAll = 0xffffffffu;

__device__ unsigned scrambled(unsigned x) {
  x *= 0x9e3779b1u;
  return (x ^ x >> 15) * 0x85ebca6bu;
}

extern "C" __global__ void totals(unsigned* out) {
  unsigned own = threadIdx.y * blockDim.x + threadIdx.x, rank = blockIdx.x * blockDim.y * blockDim.x + own;
  unsigned x = scrambled(rank + 1), digest = 0;
  for (unsigned round = 0; round < 4; ++round) {
    digest = 31 * digest + __ballot_sync(kAll, x >> (round + 20) & 1);
    digest = 31 * digest + __ballot_sync(kAll, x >> (round + 25) & 1);
    digest = 31 * digest + __all_sync(kAll, round > 0 || rank % 50 != 0) + 2 * __any_sync(kAll, rank % 45 == round);
    digest = 31 * digest + __uni_sync(kAll, rank < 70);
    digest = 31 * digest + __reduce_add_sync(kAll, x + round);
    digest = 31 * digest + __reduce_min_sync(kAll, (int)(x << round)) + __reduce_max_sync(kAll, x >> round);
    digest = 31 * digest + __reduce_and_sync(kAll, x | 0xffff00ffu) + __reduce_xor_sync(kAll, x);
    if (own / 32 == round) digest += __ballot_sync(kAll, x >> 29 & 1) + __reduce_or_sync(kAll, x & 1u << rank % 32);
    out[rank] = digest;
    if (x >> 30 == round) return;
  }
}
