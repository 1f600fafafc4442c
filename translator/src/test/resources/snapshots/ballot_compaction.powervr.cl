// keep_positive
// build with -cl-std=CL1.2
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel void k0_keep_positive(
    __global uchar *buffer0_slab,
    __global uchar *buffer16_slab,
    __global uchar *buffer8_slab,
    ulong buffer0_offset,
    ulong buffer16_offset,
    ulong buffer8_offset,
    __global uchar *status,
    uint grid_x,
    uint first_block_x,
    uint counter) {
  __local uint4 exchange_words[256];
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __local uchar *exchange = (__local uchar *)exchange_words;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11;
  uint v12, v13, v14, v15, v16, v17, v18, v19;
  ulong v20;
  v3 = (uint)get_local_id(0);
  v4 = (uint)get_local_id(1);
  v5 = (uint)get_local_id(2);
  uint v21 = (uint)get_local_size(1);
  uint v22 = (uint)get_local_size(0);
  v6 = (((v5 * v21) + v4) * v22) + v3;
  uint v23 = (((uint)get_group_id(0) + first_block_x) * v22) + v3;
  v7 = v3 & 31u;
  v8 = *(__global any_uint *)(buffer0 + (long)(ulong)(int)(v23 * 4u));
  *(__local any_uint *)(exchange + (int)((v6 + 512u) * 4u)) = (uint)(0 < (int)v8);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v9 = (v22 * v21) * (uint)get_local_size(2);
  v10 = v6 & 0xffffffe0u;
  v11 = 0xffffffffu >> (32u - min(v9 - v10, 32u));
  v0 = 0u;
  v1 = 0u;
  for (;;) {
    v12 = ((v10 | (v1 & 31u)) + 512u) * 4u;
    v13 = *(__local any_uint *)(exchange + (int)v12);
    v14 = v0 | ((uint)(v13 != 0u) << v1);
    v15 = v1 + 1u;
    if (v15 >= 32u) {
      break;
    }
    v0 = v14;
    v1 = v15;
  }
  v16 = v14 & v11;
  if (v7 != 0u) {
    v2 = 0u;
  } else {
    v17 = atomic_add((volatile __global uint *)(buffer16), popcount(v16));
    v2 = v17;
  }
  *(__local any_uint *)(exchange + (int)(v6 * 4u)) = v2;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v18 = *(__local any_uint *)(exchange + (int)(v10 * 4u));
  if ((int)v8 >= 1) {
    v19 = v16 & (((v7 < 32u) ? (0xffffffffu << v7) : 0u) ^ 0xffffffffu);
    v20 = (ulong)(int)(v18 + popcount(v19)) * 4ul;
    *(__global any_uint *)(buffer8 + (long)v20) = v8;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (((v3 | v4) | v5) == 0u) {
    atomic_add((volatile __global uint *)(status + (int)((counter + 16u) * 4u)), v9);
  }
  return;
}

