// Too large for a GPU's private memory, and reached at every width.
extern "C" __global__ void churn(unsigned* out) {
  constexpr unsigned kVectors = 600;
  uint4 vectors[kVectors];
  unsigned rank = (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x, x = rank;
  for (unsigned i = 0; i < kVectors; ++i) vectors[i] = make_uint4(rank, i, rank * i, ~i);
  char* bytes = reinterpret_cast<char*>(vectors);
  for (unsigned i = 0; i < 200; ++i) {
    x = x * 0x9e3779b1u + i;
    unsigned at = (x >> 8) % (16 * kVectors);
    unsigned short half;
    unsigned long long whole;
    bytes[at] += x;
    memcpy(&half, __builtin_assume_aligned(bytes + (at & ~1u), 2), 2);
    memcpy(&whole, __builtin_assume_aligned(bytes + (at & ~7u), 8), 8);
    uint4 vector = vectors[at / 16];
    x += half + (whole >> 17) + (vector.x ^ vector.y) + 3 * (vector.z ^ vector.w);
    if (i % 64 == 0) __syncthreads();
  }
  out[rank] = x;
}
