// Half of the block waits at one barrier and half at another, each for the whole block.
__global__ void crossed_barriers(int* out) {
  if (threadIdx.x < 32) {
    asm volatile("bar.sync 1, 64;");
  } else {
    asm volatile("bar.sync 2, 64;");
  }
  out[threadIdx.x] = 1;
}

// Each block waits for the one after it, so the first to start is the last to end.
__global__ void chain_backwards(volatile int* links) {
  __shared__ int received;
  if (threadIdx.x == 0) {
    while (blockIdx.x + 1 < gridDim.x && links[blockIdx.x + 1] == 0) {}
    received = links[blockIdx.x + 1];
  }
  __syncthreads();
  if (threadIdx.x == blockDim.x - 1) links[blockIdx.x] = received + 1;
}

// Threads pass values through global memory, and read the same place on both sides of a barrier.
__global__ void rotate_in_place(int* ring, int* sums) {
  int next = (threadIdx.x + 1) % blockDim.x, sum = 0;
  ring[threadIdx.x] = threadIdx.x;
#pragma unroll
  for (int round = 0; round < 3; round++) {
    __syncthreads();
    int seen = ring[next];
    __syncthreads();
    ring[threadIdx.x] = seen;
    sum += seen;
  }
  sums[threadIdx.x] = sum;
}

__global__ void strided_fill(int* out, int count) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    out[i] = i;
  }
}

__global__ void shared_at(int* out, int shift) {
  __shared__ int tile[64];
  tile[threadIdx.x + shift] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = tile[63 - threadIdx.x];
}

// All threads compute the same x, and the last of them leaves before it is finished.
extern "C" __global__ void leave_half_way(int* out, int turns) {
  int x = 1, turn = 0;
#pragma unroll 1
  do {
    if (threadIdx.x * 8 + turn == blockDim.x * 8 - 6) return;
    x = x * 3 + 1;
  } while (++turn < turns);
  __syncthreads();
  out[threadIdx.x] = x;
}

// The same with a whole warp, which takes its own x to a shuffle.
extern "C" __global__ void shuffle_half_way(int* out, int turns) {
  int x = 1, turn = 0;
#pragma unroll 1
  do {
    x = x * 3 + 1;
    if (threadIdx.x / 32 * 8 + turn == 10) {
      out[threadIdx.x] = __shfl_xor_sync(~0u, x + threadIdx.x % 2, 1);
      return;
    }
  } while (++turn < turns);
  __syncthreads();
  out[threadIdx.x] = x;
}

// The whole block may go straight to a barrier, past code in which warps part.
extern "C" __global__ void pass_by(int* out, int shuffles) {
  int x = threadIdx.x;
  if (shuffles) {
    if (threadIdx.x < 32) out[threadIdx.x] = __shfl_xor_sync(~0u, x, 1);
    asm volatile("bar.sync 0; // after the shuffle");
  } else {
    __syncthreads();
    x += 1000;
  }
  atomicAdd(&out[threadIdx.x], x);
}
