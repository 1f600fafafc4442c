__kernel void histogram(int n, const __global uchar *restrict data, __global uint *restrict bins) {
  __local uint warp_bins[8][256];
  int own = get_local_id(0), first = get_global_id(0), vectors = n / 16;
  for (int w = 0; w < 8; ++w) warp_bins[w][own] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  __local uint *mine = warp_bins[own / 32];
  for (int i = first; i < vectors; i += get_global_size(0))
    for (int k = 0; k < 16; ++k) atomic_inc(&mine[data[16 * i + k]]);
  if (16 * vectors + first < n) atomic_inc(&mine[data[16 * vectors + first]]);
  barrier(CLK_LOCAL_MEM_FENCE);
  uint count = 0;
  for (int w = 0; w < 8; ++w) count += warp_bins[w][own];
  if (count) atomic_add(&bins[own], count);
}
