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
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer24 = buffer24_slab + buffer24_offset;
  __global uchar *v0_slab;
  bool v1;
  const __global ulong *v0_entry;
  uint v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13;
  uint v14, v15, v16;
  ulong v17, v18, v19, v20, v21, v22, v23, v24, v25, v26, v27, v28;
  ulong v29, v30, v31, v32, v33, v34, v35, v36, v37, v38, v39;
  ulong2 v0;
  uint v40 = *(__global any_uint *)(status);
  if (v40 == 0u) {
    v5 = (uint)get_local_id(0);
    v6 = (uint)get_local_size(1);
    v7 = (uint)get_local_size(0);
    v8 = (((uint)get_local_id(2) * v6) + (uint)get_local_id(1)) * v7;
    v9 = v8 + v5;
    v10 = v5 - (v5 & 0xfffffff8u);
    if ((int)v10 < 0) {
      v19 = 0ul;
    } else {
      v21 = (ulong)upsample((int)(v5 << 2u) >> 31, v5 << 2u);
      v11 = v5 << 3u;
      v12 = v11 * 4u;
      v22 = (ulong)upsample((int)v11 >> 31, v11) * 4ul;
      v17 = 0ul;
      v2 = 0xffffffffu;
      v18 = v22;
      v3 = v12;
      for (;;) {
        v13 = v2 + 1u;
        v23 = ((v13 & 1u) == 1u) ? param16_u64 : param8_u64;
        v0_entry = table_entry(table, table_length, (uint)(v23 >> 32u)); v0 = words_of(v0_entry);
        v0_slab = CHOSEN_SLAB(slab_of(v0_entry));
        v24 = v0.s1 & 0xff00000000000000ul;
        v25 = v0.s0 + v23;
        v26 = ((v23 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v27 = ((ulong)(v13 >> 1u) + v21) << 4u;
        v28 = v23 + v27;
        v29 = ((param0_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v30 = v18 + param0_u64;
        if (((buffer0_size & 0xfffffffffffffffcul) <= (v18 + v29)) | ((v29 & 3ul) != 0ul)) {
          v4 = 1u;
          v20 = v30;
          goto b0;
        }
        v14 = *(__global any_uint *)(buffer0 + (long)(ulong)v3);
        v31 = v26 + v27;
        v32 = v25 + v27;
        if (((v0.s1 & 0xfffffffffffffcul) <= v31) | ((v31 & 3ul) != 0ul)) {
          v4 = 2u;
          v20 = v28;
          goto b0;
        }
        *(__global any_uint *)(v0_slab + (long)v32) = v14;
        v33 = v28 + 8ul;
        v34 = v31 + 8ul;
        v35 = v32 + 8ul;
        if (((v0.s1 & 0xfffffffffffff8ul) <= v34) | ((v34 & 7ul) != 0ul)) {
          v4 = 3u;
          v20 = v33;
          goto b0;
        }
        *(__global any_ulong *)(v0_slab + (long)v35) = v17;
        v15 = v3 + 4u;
        v36 = v18 + 4ul;
        if ((int)v13 >= (int)v10) {
          v19 = v28;
          break;
        }
        v17 = v28;
        v2 = v13;
        v18 = v36;
        v3 = v15;
      }
    }
    v16 = v5 * 8u;
    v37 = (ulong)upsample((int)v5 >> 31, v5) * 8ul;
    v38 = ((param24_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
    v39 = v37 + param24_u64;
    if (((buffer24_size & 0xfffffffffffffff8ul) <= (v37 + v38)) | ((v38 & 7ul) != 0ul)) {
      v4 = 4u;
      v20 = v39;
    } else {
      *(__global any_ulong *)(buffer24 + (long)(ulong)v16) = v19;
      goto b1;
    }
  b0:;
    fault_report_global((__global uint *)(status), v4, job_step, (uint)get_group_id(0) + first_block_x, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v9, v7, v6, (uint)v20, (uint)(v20 >> 32u));
  }
b1:;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v1 = (((uint)get_local_id(0) | (uint)get_local_id(1)) | (uint)get_local_id(2)) == 0u;
  if (v1) {
    atomic_add((volatile __global uint *)(status + (long)(ulong)((counter + 16u) * 4u)), ((uint)get_local_size(0) * (uint)get_local_size(1)) * (uint)get_local_size(2));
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
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *v0_slab;
  bool v1;
  const __global ulong *v0_entry;
  uint v2, v3, v4, v5, v6, v7, v8, v9, v10, v11, v12, v13;
  uint v14;
  ulong v15, v16, v17, v18, v19, v20, v21, v22, v23, v24, v25, v26;
  ulong v27, v28, v29, v30, v31;
  ulong2 v0;
  uint v32 = *(__global any_uint *)(status);
  if (v32 == 0u) {
    v5 = (uint)get_local_id(0);
    v6 = (uint)get_local_size(1);
    v7 = (uint)get_local_size(0);
    v8 = (((uint)get_local_id(2) * v6) + (uint)get_local_id(1)) * v7;
    v9 = v8 + v5;
    v10 = v7 + (v5 ^ 0xffffffffu);
    v11 = v10 * 8u;
    v17 = (ulong)v10 * 8ul;
    v18 = ((param0_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
    v19 = v17 + param0_u64;
    if (((buffer0_size & 0xfffffffffffffff8ul) <= (v17 + v18)) | ((v18 & 7ul) != 0ul)) {
      v4 = 1u;
      v16 = v19;
    } else {
      v20 = *(__global any_ulong *)(buffer0 + (long)(ulong)upsample((int)v11 >> 31, v11));
      if (v20 == 0ul) {
        v3 = 0u;
      } else {
        v15 = v20;
        v2 = 0u;
        for (;;) {
          v0_entry = table_entry(table, table_length, (uint)(v15 >> 32u)); v0 = words_of(v0_entry);
          v0_slab = CHOSEN_SLAB(slab_of(v0_entry));
          v21 = v0.s1 & 0xff00000000000000ul;
          v22 = v0.s0 + v15;
          v23 = (v15 + 0x1000000000ul) & 0x3ffffffffful;
          v24 = v23 + 0xfffffff000000000ul;
          if (((v0.s1 & 0xfffffffffffffcul) <= v24) | ((v24 & 3ul) != 0ul)) {
            v4 = 2u;
            v16 = v15;
            goto b0;
          }
          v12 = *(__global any_uint *)(v0_slab + (long)v22);
          v13 = (v2 * 31u) + v12;
          v25 = v15 + 8ul;
          v26 = v23 + 0xfffffff000000008ul;
          v27 = v22 + 8ul;
          if (((v0.s1 & 0xfffffffffffff8ul) <= v26) | ((v26 & 7ul) != 0ul)) {
            v4 = 3u;
            v16 = v25;
            goto b0;
          }
          v28 = *(__global any_ulong *)(v0_slab + (long)v27);
          if (v28 == 0ul) {
            v3 = v13;
            break;
          }
          v15 = v28;
          v2 = v13;
        }
      }
      v14 = v5 * 4u;
      v29 = (ulong)v5 * 4ul;
      v30 = ((param8_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
      v31 = v29 + param8_u64;
      if (((buffer8_size & 0xfffffffffffffffcul) <= (v29 + v30)) | ((v30 & 3ul) != 0ul)) {
        v4 = 4u;
        v16 = v31;
      } else {
        *(__global any_uint *)(buffer8 + (long)(ulong)v14) = v3;
        goto b1;
      }
    }
  b0:;
    fault_report_global((__global uint *)(status), v4, job_step, (uint)get_group_id(0) + first_block_x, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v9, v7, v6, (uint)v16, (uint)(v16 >> 32u));
  }
b1:;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v1 = (((uint)get_local_id(0) | (uint)get_local_id(1)) | (uint)get_local_id(2)) == 0u;
  if (v1) {
    atomic_add((volatile __global uint *)(status + (long)(ulong)((counter + 16u) * 4u)), ((uint)get_local_size(0) * (uint)get_local_size(1)) * (uint)get_local_size(2));
  }
  return;
}

