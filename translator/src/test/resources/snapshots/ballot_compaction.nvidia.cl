// keep_positive
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel void k0_keep_positive(
    __global uchar *buffer0_slab,
    __global uchar *buffer16_slab,
    __global uchar *buffer8_slab,
    ulong buffer0_offset,
    ulong buffer16_offset,
    ulong buffer8_offset,
    uint grid_x,
    uint first_block_x) {
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3_0, v4, v5_0, v5_1, v6;
  ulong v7;
  uint v8 = (uint)get_local_id(0);
  uint v9 = (((uint)get_group_id(0) + first_block_x) * (uint)get_local_size(0)) + v8;
  v1 = v8 & 31u;
  v2 = *(__global any_uint *)(buffer0 + (long)((ulong)v9 * 4ul));
  asm volatile("{ .reg .pred p1; setp.ne.u32 p1, %1, 0; vote.sync.ballot.b32 %0, p1, -1; }" : "=r"(v3_0) : "r"((uint)(0 < (int)v2)));
  if (v1 != 0u) {
    v0 = 0u;
  } else {
    v4 = atomic_add((volatile __global uint *)(buffer16), popcount(v3_0));
    v0 = v4;
  }
  asm volatile("{ .reg .pred p1; shfl.sync.idx.b32 %0|p1, %2, 0, 31, -1; selp.u32 %1, 1, 0, p1; }" : "=r"(v5_0), "=r"(v5_1) : "r"(v0));
  if ((int)v2 >= 1) {
    v6 = v3_0 & (((v1 < 32u) ? (0xffffffffu << v1) : 0u) ^ 0xffffffffu);
    v7 = (ulong)(int)(v5_0 + popcount(v6)) * 4ul;
    *(__global any_uint *)(buffer8 + (long)v7) = v2;
  }
  return;
}

// keep_positive, specialised
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel __attribute__((reqd_work_group_size(128, 1, 1)))
void k0_keep_positive(
    const __global uchar *restrict buffer0_slab,
    __global uchar *restrict buffer16_slab,
    __global uchar *restrict buffer8_slab,
    ulong buffer0_offset,
    ulong buffer16_offset,
    ulong buffer8_offset,
    uint grid_x,
    uint first_block_x) {
  const __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3_0, v4, v5_0, v5_1, v6;
  uint v7 = (uint)get_local_id(0);
  uint v8 = (((uint)get_group_id(0) + first_block_x) * 128u) + v7;
  v1 = v7 & 31u;
  v2 = *(const __global any_uint *)(buffer0 + (long)((ulong)v8 * 4ul));
  asm volatile("{ .reg .pred p1; setp.ne.u32 p1, %1, 0; vote.sync.ballot.b32 %0, p1, -1; }" : "=r"(v3_0) : "r"((uint)(0 < (int)v2)));
  if (v1 != 0u) {
    v0 = 0u;
  } else {
    v4 = atomic_add((volatile __global uint *)(buffer16), popcount(v3_0));
    v0 = v4;
  }
  asm volatile("{ .reg .pred p1; shfl.sync.idx.b32 %0|p1, %2, 0, 31, -1; selp.u32 %1, 1, 0, p1; }" : "=r"(v5_0), "=r"(v5_1) : "r"(v0));
  if ((int)v2 >= 1) {
    v6 = popcount(v3_0 & ((0xffffffffu << v1) ^ 0xffffffffu));
    *(__global any_uint *)(buffer8 + (long)((ulong)(int)(v5_0 + v6) * 4ul)) = v2;
  }
  return;
}

