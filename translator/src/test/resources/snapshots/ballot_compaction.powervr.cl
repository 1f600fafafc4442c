// keep_positive
// build with -cl-std=CL1.2
// threads per item 1, local bytes 0, scratch bytes 1024 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel void k0_keep_positive(
    __global uchar *buffer0_slab,
    __global uchar *buffer16_slab,
    __global uchar *buffer8_slab,
    ulong buffer0_offset,
    ulong buffer16_offset,
    ulong buffer8_offset,
    __global uchar *status,
    __global uchar *scratch,
    ulong scratch_stride,
    uint grid_x,
    uint first_block_x,
    uint counter) {
  __local uint4 exchange_words[256];
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  __local uchar *exchange = (__local uchar *)exchange_words;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11;
  uint v12;
  v1 = (uint)get_local_id(0);
  v2 = (uint)get_local_id(1);
  v3 = (uint)get_local_id(2);
  uint v13 = (uint)get_local_size(1);
  uint v14 = (uint)get_local_size(0);
  v4 = (((v3 * v13) + v2) * v14) + v1;
  uint v15 = (uint)get_group_id(0);
  uint v16 = (((v15 + first_block_x) * v14) + v1) * 4u;
  v5 = v1 & 31u;
  v6 = *(__global any_uint *)(buffer0 + (long)(ulong)(int)v16);
  uint v17 = v4 & 7u;
  uint v18 = v4 & 0xffffffe0u;
  v7 = v18 + 512u;
  uint v19 = v7 + ((v17 * 4u) + ((v4 >> 3u) & 3u));
  uchar v20 = (uchar)((uint)(0 < (int)v6) << v17);
  v8 = (v14 * v13) * (uint)get_local_size(2);
  uint v21 = (((uint)get_group_id(2) * (uint)get_num_groups(1)) + (uint)get_group_id(1)) * (uint)get_num_groups(0);
  ulong v22 = (ulong)(v21 + v15) * scratch_stride;
  *(__global any_uchar *)(scratch + (long)(v22 + (ulong)v19)) = v20;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  uint4 v23 = *(__global any_uint4 *)(scratch + (long)(v22 + (ulong)v7));
  uint4 v24 = *(__global any_uint4 *)(scratch + (long)(v22 + (ulong)(v18 + 528u)));
  uint v25 = (((v23.s0 | v23.s1) | v23.s2) | v23.s3) | v24.s0;
  v9 = ((v25 | v24.s1) | v24.s2) | v24.s3;
  if (v5 != 0u) {
    v0 = 0u;
  } else {
    v10 = atomic_add((volatile __global uint *)(buffer16), popcount(v9));
    v0 = v10;
  }
  *(__local any_uint *)(exchange + (int)((v4 + 512u) * 4u)) = v0;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v11 = *(__local any_uint *)(exchange + (int)(v7 * 4u));
  if ((int)v6 >= 1) {
    v12 = popcount(v9 & ((0xffffffffu << v5) ^ 0xffffffffu));
    *(__global any_uint *)(buffer8 + (long)(ulong)(int)((v11 + v12) * 4u)) = v6;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (((v1 | v2) | v3) == 0u) {
    atomic_add((volatile __global uint *)(status + (long)(ulong)((counter + 16u) * 4u)), v8);
  }
  return;
}

