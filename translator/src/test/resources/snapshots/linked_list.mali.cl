// build
// build with -cl-std=CL1.2
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
// ILLEGAL_ADDRESS at kernel.ptx:61:2: a 4-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:63:2: a 4-byte store to global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:64:2: a 8-byte store to global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:74:2: a 8-byte store to global memory is out of bounds or misaligned
__kernel void k0_build(
    ulong param16_u64,
    ulong param8_u64,
    ulong param0_u64,
    ulong param24_u64,
    __global uchar *buffer0_slab,
    __global uchar *buffer24_slab,
    ulong buffer0_offset,
    ulong buffer24_offset,
    ulong buffer0_size,
    ulong buffer24_size,
    __global uchar *slab0,
    __global uchar *slab1,
    __global uchar *slab2,
    __global uchar *slab3,
    __global uchar *slab4,
    __global uchar *slab5,
    __global uchar *slab6,
    __global uchar *slab7,
    __global uchar *restrict table,
    uint table_length,
    __global uchar *status,
    uint grid_x,
    uint first_block_x,
    uint first_block_y,
    uint first_block_z,
    uint job_step,
    uint counter) {
  __local slab_pointer slabs[8];
  slabs[0] = slab0; slabs[1] = slab1; slabs[2] = slab2; slabs[3] = slab3; slabs[4] = slab4; slabs[5] = slab5; slabs[6] = slab6; slabs[7] = slab7;
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer24 = buffer24_slab + buffer24_offset;
  __global uchar *v0_at;
  bool v1;
  uint v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13;
  ulong v14, v15, v16, v17, v18, v19, v20, v0, v21, v22, v23, v24;
  ulong v25, v26, v27, v28, v29, v30, v31, v32, v33;
  uint v34 = *(__global any_uint *)(status);
  if (v34 == 0u) {
    v4 = (uint)get_local_id(0);
    v5 = (uint)get_local_size(1);
    v6 = (uint)get_local_size(0);
    v7 = (((uint)get_local_id(2) * v5) + (uint)get_local_id(1)) * v6;
    v8 = v7 + v4;
    v9 = v4 - (v4 & 0xfffffff8u);
    if ((int)v9 < 0) {
      v16 = 0ul;
    } else {
      v18 = (ulong)upsample((int)(v4 << 2u) >> 31, v4 << 2u);
      v19 = (ulong)upsample((int)(v4 << 3u) >> 31, v4 << 3u) * 4ul;
      v14 = 0ul;
      v2 = 0xffffffffu;
      v15 = v19;
      for (;;) {
        v10 = v2 + 1u;
        v20 = ((v10 & 1u) == 1u) ? param16_u64 : param8_u64;
        v11 = ((uint)(v20 >> 32u) + 16u) >> 6u;
        v12 = ((v11 < table_length) ? v11 : 0u) * 16u;
        v0 = *(__global any_ulong *)(table + (int)v12);
        v0_at = in_listed_slabs(v0, slabs);
        v21 = *(__global any_ulong *)(table + ((int)v12 + 8l));
        v22 = ((v20 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v23 = ((ulong)(v10 >> 1u) + v18) << 4u;
        v24 = v20 + v23;
        v25 = ((param0_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v26 = v15 + param0_u64;
        if (((buffer0_size & 0xfffffffffffffffcul) <= (v15 + v25)) | ((v25 & 3ul) != 0ul)) {
          v3 = 1u;
          v17 = v26;
          goto b0;
        }
        v13 = *(__global any_uint *)(buffer0 + (long)v15);
        v27 = v22 + v23;
        if (((v21 & 0xfffffffffffffffcul) <= v27) | ((v27 & 3ul) != 0ul)) {
          v3 = 2u;
          v17 = v24;
          goto b0;
        }
        *(__global any_uint *)(v0_at + (long)v27) = v13;
        v28 = v24 + 8ul;
        v29 = v27 + 8ul;
        if (((v21 & 0xfffffffffffffff8ul) <= v29) | ((v29 & 7ul) != 0ul)) {
          v3 = 3u;
          v17 = v28;
          goto b0;
        }
        *(__global any_ulong *)(v0_at + (long)v29) = v14;
        v30 = v15 + 4ul;
        if ((int)v10 >= (int)v9) {
          v16 = v24;
          break;
        }
        v14 = v24;
        v2 = v10;
        v15 = v30;
      }
    }
    v31 = (ulong)upsample((int)v4 >> 31, v4) * 8ul;
    v32 = ((param24_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
    v33 = v31 + param24_u64;
    if (((buffer24_size & 0xfffffffffffffff8ul) <= (v31 + v32)) | ((v32 & 7ul) != 0ul)) {
      v3 = 4u;
      v17 = v33;
    } else {
      *(__global any_ulong *)(buffer24 + (long)v31) = v16;
      goto b1;
    }
  b0:;
    fault_report_global((__global uint *)(status), v3, job_step, (uint)get_group_id(0) + first_block_x, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v8, v6, v5, (uint)v17, (uint)(v17 >> 32u));
  }
b1:;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v1 = (((uint)get_local_id(0) | (uint)get_local_id(1)) | (uint)get_local_id(2)) == 0u;
  if (v1) {
    atomic_add((volatile __global uint *)(status + (int)((counter + 16u) * 4u)), ((uint)get_local_size(0) * (uint)get_local_size(1)) * (uint)get_local_size(2));
  }
  return;
}

// walk
// build with -cl-std=CL1.2
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
// ILLEGAL_ADDRESS at kernel.ptx:98:2: a 8-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:107:2: a 4-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:109:2: a 8-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:117:2: a 4-byte store to global memory is out of bounds or misaligned
__kernel void k1_walk(
    ulong param0_u64,
    ulong param8_u64,
    __global uchar *buffer0_slab,
    __global uchar *buffer8_slab,
    ulong buffer0_offset,
    ulong buffer8_offset,
    ulong buffer0_size,
    ulong buffer8_size,
    __global uchar *slab0,
    __global uchar *slab1,
    __global uchar *slab2,
    __global uchar *slab3,
    __global uchar *slab4,
    __global uchar *slab5,
    __global uchar *slab6,
    __global uchar *slab7,
    __global uchar *restrict table,
    uint table_length,
    __global uchar *status,
    uint grid_x,
    uint first_block_x,
    uint first_block_y,
    uint first_block_z,
    uint job_step,
    uint counter) {
  __local slab_pointer slabs[8];
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  slabs[0] = slab0; slabs[1] = slab1; slabs[2] = slab2; slabs[3] = slab3; slabs[4] = slab4; slabs[5] = slab5; slabs[6] = slab6; slabs[7] = slab7;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *v0_at;
  bool v1;
  uint v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13;
  ulong v14, v15, v16, v17, v18, v19, v0, v20, v21, v22, v23, v24;
  ulong v25, v26, v27, v28;
  uint v29 = *(__global any_uint *)(status);
  if (v29 == 0u) {
    v5 = (uint)get_local_id(0);
    v6 = (uint)get_local_size(1);
    v7 = (uint)get_local_size(0);
    v8 = (((uint)get_local_id(2) * v6) + (uint)get_local_id(1)) * v7;
    v9 = v8 + v5;
    v16 = (ulong)(v7 + (v5 ^ 0xffffffffu)) * 8ul;
    v17 = ((param0_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
    v18 = v16 + param0_u64;
    if (((buffer0_size & 0xfffffffffffffff8ul) <= (v16 + v17)) | ((v17 & 7ul) != 0ul)) {
      v4 = 1u;
      v15 = v18;
    } else {
      v19 = *(__global any_ulong *)(buffer0 + (long)v16);
      if (v19 == 0ul) {
        v3 = 0u;
      } else {
        v14 = v19;
        v2 = 0u;
        for (;;) {
          v10 = ((uint)(v14 >> 32u) + 16u) >> 6u;
          v11 = ((v10 < table_length) ? v10 : 0u) * 16u;
          v0 = *(__global any_ulong *)(table + (int)v11);
          v0_at = in_listed_slabs(v0, slabs);
          v20 = *(__global any_ulong *)(table + ((int)v11 + 8l));
          v21 = (v14 + 0x1000000000ul) & 0x3ffffffffful;
          v22 = v21 + 0xfffffff000000000ul;
          if (((v20 & 0xfffffffffffffffcul) <= v22) | ((v22 & 3ul) != 0ul)) {
            v4 = 2u;
            v15 = v14;
            goto b0;
          }
          v12 = *(__global any_uint *)(v0_at + (long)v22);
          v13 = (v2 * 31u) + v12;
          v23 = v14 + 8ul;
          v24 = v21 + 0xfffffff000000008ul;
          if (((v20 & 0xfffffffffffffff8ul) <= v24) | ((v24 & 7ul) != 0ul)) {
            v4 = 3u;
            v15 = v23;
            goto b0;
          }
          v25 = *(__global any_ulong *)(v0_at + (long)v24);
          if (v25 == 0ul) {
            v3 = v13;
            break;
          }
          v14 = v25;
          v2 = v13;
        }
      }
      v26 = (ulong)v5 * 4ul;
      v27 = ((param8_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
      v28 = v26 + param8_u64;
      if (((buffer8_size & 0xfffffffffffffffcul) <= (v26 + v27)) | ((v27 & 3ul) != 0ul)) {
        v4 = 4u;
        v15 = v28;
      } else {
        *(__global any_uint *)(buffer8 + (long)v26) = v3;
        goto b1;
      }
    }
  b0:;
    fault_report_global((__global uint *)(status), v4, job_step, (uint)get_group_id(0) + first_block_x, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v9, v7, v6, (uint)v15, (uint)(v15 >> 32u));
  }
b1:;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v1 = (((uint)get_local_id(0) | (uint)get_local_id(1)) | (uint)get_local_id(2)) == 0u;
  if (v1) {
    atomic_add((volatile __global uint *)(status + (int)((counter + 16u) * 4u)), ((uint)get_local_size(0) * (uint)get_local_size(1)) * (uint)get_local_size(2));
  }
  return;
}

