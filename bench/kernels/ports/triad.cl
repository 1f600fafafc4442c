__kernel void triad(int n, float scale, const __global float *restrict b, const __global float *restrict c,
                    __global float *restrict a) {
  int first = get_global_id(0), vectors = n / 4;
  for (int i = first; i < vectors; i += get_global_size(0))
    ((__global float4 *)a)[i] = ((const __global float4 *)b)[i] + scale * ((const __global float4 *)c)[i];
  int tail = 4 * vectors + first;
  if (tail < n) a[tail] = b[tail] + scale * c[tail];
}
