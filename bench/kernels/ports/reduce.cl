/* OpenCL 1.2 has no shuffles, so the block sums in a tree in local memory. */
__kernel void reduce_sum(int n, const __global float *restrict in, __global float *restrict block_sums) {
  __local float sums[256];
  int own = get_local_id(0), first = get_global_id(0), vectors = n / 4;
  float sum = 0.f;
  for (int i = first; i < vectors; i += get_global_size(0)) {
    float4 v = ((const __global float4 *)in)[i];
    sum += (v.x + v.y) + (v.z + v.w);
  }
  if (4 * vectors + first < n) sum += in[4 * vectors + first];
  sums[own] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int span = 128; span > 0; span /= 2) {
    if (own < span) sums[own] += sums[own + span];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (own == 0) block_sums[get_group_id(0)] = sums[0];
}
