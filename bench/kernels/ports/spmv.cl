__kernel void spmv_csr(int rows, const __global int *restrict row_start, const __global int *restrict columns,
                       const __global float *restrict values, const __global float *restrict x,
                       __global float *restrict y) {
  __local float sums[256];
  int own = get_local_id(0), row = get_global_id(0) / 32, lane = own % 32;
  float sum = 0.f;
  if (row < rows)
    for (int i = row_start[row] + lane; i < row_start[row + 1]; i += 32) sum += values[i] * x[columns[i]];
  sums[own] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int span = 16; span > 0; span /= 2) {
    if (lane < span) sums[own] += sums[own + span];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lane == 0 && row < rows) y[row] = sums[own];
}
