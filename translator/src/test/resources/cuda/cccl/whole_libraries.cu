// kernels: staged
#include <cooperative_groups.h>
#include <cuda_bf16.h>
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

#include <cub/cub.cuh>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/complex>

__global__ void staged(const half* in, float* out) {
  __shared__ half tile[64];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  __shared__ cub::WarpReduce<float>::TempStorage storage;
  auto block = cooperative_groups::this_thread_block();
  if (block.thread_rank() == 0) init(&barrier, block.size());
  auto pipeline = cuda::make_pipeline(block, &state);
  pipeline.producer_acquire();
  cuda::memcpy_async(block, tile, in, sizeof tile, pipeline);
  pipeline.producer_commit();
  pipeline.consumer_wait();
  barrier.arrive_and_wait();
  *out = cub::WarpReduce<float>(storage).Sum(float(tile[threadIdx.x]));
}

int main() {
  thrust::device_vector<float> sums(8, 1.f);
  staged<<<1, 32>>>(nullptr, thrust::raw_pointer_cast(sums.data()));
  return thrust::reduce(sums.begin(), sums.end());
}
