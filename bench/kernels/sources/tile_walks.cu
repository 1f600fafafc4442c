// 1048576 threads; blocks of 256. Each tile of 8 lanes shuffles in a loop of its own length, so warps part.
extern "C" __global__ void tile_walks(const unsigned* in, unsigned* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  unsigned tile = 0xffu << (threadIdx.x & 24), value = in[i];
  for (unsigned steps = 8 + in[i & ~7] % 16; steps > 0; steps--) {
    value = 3 * value + __shfl_sync(tile, value, value >> 29, 8);
  }
  out[i] = value;
}
