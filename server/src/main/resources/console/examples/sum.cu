// Each warp adds up its threads' numbers with shuffles.
__global__ void warpSums(int *sums, int *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int sum = i;
  for (int distance = 16; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(0xffffffff, sum, distance);
  }
  if (i % 32 == 0) {
    sums[i / 32] = sum;
    atomicAdd(total, sum);
  }
  if (i == 0) printf("The first warp's sum is %d\n", sum);
}
