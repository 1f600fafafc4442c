// 262144 threads; blocks of 128. Each counts the subsets of 10 weights that fit its capacity.
__device__ unsigned subsets(const unsigned* weights, int left, unsigned room) {
  if (left == 0) return 1;
  unsigned weight = weights[left - 1], without = subsets(weights, left - 1, room);
  return weight > room ? without : without + subsets(weights, left - 1, room - weight);
}

extern "C" __global__ void count_subsets(int items, const unsigned* weights, const unsigned* capacities, unsigned* counts) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  counts[i] = subsets(weights, items, capacities[i]);
}
