// saxpy
// build with -cl-std=CL1.2
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
// ILLEGAL_ADDRESS at kernel.ptx:43:2: a 4-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:45:2: a 4-byte load from global memory is out of bounds or misaligned
__kernel void k0_saxpy(
    uint param4_u32,
    uint param0_u32,
    ulong param8_u64,
    ulong param16_u64,
    __global uchar *buffer8_slab,
    __global uchar *buffer16_slab,
    ulong buffer8_offset,
    ulong buffer16_offset,
    ulong buffer8_size,
    ulong buffer16_size,
    __global uchar *status,
    uint grid_x,
    uint first_block_x,
    uint first_block_y,
    uint first_block_z,
    uint job_step,
    uint counter) {
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  bool v0;
  float v1, v2, v3, v4;
  uint v5, v6, v7, v8, v9, v10, v11, v12, v13;
  ulong v14, v15, v16, v17, v18, v19, v20;
  uint v21 = *(__global any_uint *)(status);
  if (v21 == 0u) {
    v6 = (uint)get_local_id(0);
    v7 = (uint)get_local_size(1);
    v8 = (uint)get_local_size(0);
    v9 = (((uint)get_local_id(2) * v7) + (uint)get_local_id(1)) * v8;
    v10 = v9 + v6;
    v1 = as_float(param4_u32);
    v11 = (uint)get_group_id(0) + first_block_x;
    v12 = (v11 * v8) + v6;
    if ((int)param0_u32 > (int)v12) {
      v13 = v12 * 4u;
      v15 = (ulong)upsample((int)v12 >> 31, v12) * 4ul;
      v16 = ((param8_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
      v17 = v15 + param8_u64;
      if (((buffer8_size & 0xfffffffffffffffcul) <= (v15 + v16)) | ((v16 & 3ul) != 0ul)) {
        v5 = 1u;
        v14 = v17;
      } else {
        v18 = (ulong)upsample((int)v13 >> 31, v13);
        v2 = *(__global any_float *)(buffer8 + (long)v18);
        v19 = ((param16_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v20 = v15 + param16_u64;
        if (((buffer16_size & 0xfffffffffffffffcul) <= (v15 + v19)) | ((v19 & 3ul) != 0ul)) {
          v5 = 2u;
          v14 = v20;
        } else {
          v3 = *(__global any_float *)(buffer16 + (long)v18);
          v4 = fma(v2, v1, v3);
          *(__global any_float *)(buffer16 + (long)v18) = v4;
          goto b0;
        }
      }
      fault_report_global((__global uint *)(status), v5, job_step, v11, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v10, v8, v7, (uint)v14, (uint)(v14 >> 32u));
      goto b1;
    }
  b0:;
  }
b1:;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v0 = (((uint)get_local_id(0) | (uint)get_local_id(1)) | (uint)get_local_id(2)) == 0u;
  if (v0) {
    atomic_add((volatile __global uint *)(status + (long)(ulong)((counter + 16u) * 4u)), ((uint)get_local_size(0) * (uint)get_local_size(1)) * (uint)get_local_size(2));
  }
  return;
}

