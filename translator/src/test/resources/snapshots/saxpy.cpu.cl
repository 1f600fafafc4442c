// saxpy
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 0, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
// ILLEGAL_ADDRESS at kernel.ptx:43:2: a 4-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:45:2: a 4-byte load from global memory is out of bounds or misaligned
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k0_saxpy(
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
    uint block_y,
    uint block_z,
    uint block_x,
    uint first_block_x,
    uint first_block_y,
    uint first_block_z,
    uint job_step) {
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  float v0, v1, v2, v3;
  uint v4, v5, v6, v7, v8, v9, v10, v11, v12, v13, v14;
  ulong v15, v16, v17, v18, v19, v20;
  if (grid_x == 0u) {
    return;
  }
  v7 = *(__global any_uint *)(status);
  if (v7 != 0u) {
    return;
  }
  v8 = block_y * block_z;
  v4 = 0u;
  for (;;) {
    v9 = v4 * block_x;
    v5 = 0u;
    #pragma clang loop vectorize(assume_safety)
    for (;;) {
      v10 = v9 + v5;
      v0 = as_float(param4_u32);
      v11 = (uint)get_group_id(0) + first_block_x;
      v12 = (v11 * block_x) + v5;
      if ((int)param0_u32 > (int)v12) {
        v16 = (ulong)(int)v12 * 4ul;
        v17 = ((param8_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v18 = v16 + param8_u64;
        if (((buffer8_size & 0xfffffffffffffffcul) <= (v16 + v17)) | ((v17 & 3ul) != 0ul)) {
          v6 = 1u;
          v15 = v18;
          goto b0;
        }
        v1 = *(__global any_float *)(buffer8 + (long)v16);
        v19 = ((param16_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
        v20 = v16 + param16_u64;
        if (((buffer16_size & 0xfffffffffffffffcul) <= (v16 + v19)) | ((v19 & 3ul) != 0ul)) {
          v6 = 2u;
          v15 = v20;
          goto b0;
        }
        v2 = *(__global any_float *)(buffer16 + (long)v16);
        v3 = fma(v1, v0, v2);
        *(__global any_float *)(buffer16 + (long)v16) = v3;
      }
      v13 = v5 + 1u;
      if (v13 >= block_x) {
        break;
      }
      v5 = v13;
    }
    v14 = v4 + 1u;
    if (v14 < v8) {
      v4 = v14;
    } else {
      return;
    }
  }
b0:;
  fault_report_global((__global uint *)(status), v6, job_step, v11, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v10, block_x, block_y, (uint)v15, (uint)(v15 >> 32u));
  return;
}

// saxpy, specialised
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 0, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k0_saxpy(
    const __global uchar *restrict buffer8_slab,
    __global uchar *restrict buffer16_slab,
    ulong buffer8_offset,
    ulong buffer16_offset,
    uint grid_x,
    uint first_block_x) {
  const __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  float v0, v1, v2;
  uint v3, v4, v5, v6, v7;
  ulong v8;
  if (grid_x == 0u) {
    return;
  }
  v3 = 0u;
  for (;;) {
    v4 = 0u;
    #pragma clang loop vectorize(assume_safety)
    #ifdef __AVX512F__
    #pragma clang loop vectorize_width(16)
    #endif
    for (;;) {
      v5 = (((uint)get_group_id(0) + first_block_x) * 128u) + v4;
      v8 = (ulong)(int)v5 * 4ul;
      v0 = *(const __global any_float *)(buffer8 + (long)v8);
      v1 = *(__global any_float *)(buffer16 + (long)v8);
      v2 = fma(v0, as_float(512u), v1);
      *(__global any_float *)(buffer16 + (long)v8) = v2;
      v6 = v4 + 1u;
      if (v6 >= 128u) {
        break;
      }
      v4 = v6;
    }
    v7 = v3 + 1u;
    if (v7 < 1u) {
      v3 = v7;
    } else {
      return;
    }
  }
}

