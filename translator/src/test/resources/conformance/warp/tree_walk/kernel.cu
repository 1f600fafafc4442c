// Each warp walks one tree. It votes only at some nodes, and loops past the others with no sync.
extern "C" __global__ void walk(unsigned* out) {
  __shared__ unsigned stacks[4][16];
  int thread = threadIdx.x, warp = thread / 32;
  unsigned* stack = stacks[warp];
  unsigned own = (blockIdx.x * blockDim.x + thread) * 0x9e3779b1u, digest = 0;
  int depth = 0;
  if (thread % 32 == 0) stack[0] = 4 * (1 + warp + 4 * blockIdx.x);
  __syncwarp();
  do {
    unsigned node = stack[depth];
    __syncwarp();
#pragma unroll 1
    while (node % 4 != 3) {
      unsigned kind = node++ * 0x85ebca6bu >> 28;
      if (kind < 5 || depth == 5 || __all_sync(0xffffffffu, (own * (2 * node + 1)) >> 27 != kind)) {
        digest = 31 * digest + (own & node ? node : kind);
      } else {
        if (thread % 32 == 0) stack[depth] = node;
        ++depth;
        node *= 4;
      }
    }
    __syncwarp();
  } while (--depth >= 0);
  out[blockIdx.x * blockDim.x + thread] = digest;
}
