__device__ unsigned scrambled(unsigned x) {
  x *= 0x9e3779b1u;
  return (x ^ x >> 15) * 0x85ebca6bu;
}

// Each tile of a warp probes for as long as its own votes say, and then they all meet at a barrier.
template <unsigned kLanes>
__device__ void probe(unsigned* out) {
  __shared__ unsigned found[96];
  unsigned rank = blockIdx.x * blockDim.x + threadIdx.x, value = scrambled(rank + 1);
  unsigned tile = ((1u << kLanes) - 1) << (threadIdx.x % 32 / kLanes * kLanes);
  for (unsigned key = 0; key < 1 + scrambled(rank / kLanes) % 3; ++key) {
    for (unsigned hits = 0; hits == 0;) {
      value = scrambled(value + __shfl_sync(tile, value, value >> 28, kLanes));
      hits = __ballot_sync(tile, value % (3 * kLanes) == 0);
      value += hits;
    }
    if (__shfl_sync(tile, value, 0, kLanes) & 4) {
      for (int distance = kLanes / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(tile, value, distance);
    } else {
      value ^= __reduce_max_sync(tile, value) + __all_sync(tile, value % 16 != 0);
    }
    value += threadIdx.x;
  }
  found[threadIdx.x] = value;
  __syncthreads();
  out[rank] = found[95 - threadIdx.x] + __shfl_down_sync(tile, value, 1, kLanes);
}

extern "C" __global__ void in_fours(unsigned* out) { probe<4>(out); }

extern "C" __global__ void in_sixteens(unsigned* out) { probe<16>(out); }
