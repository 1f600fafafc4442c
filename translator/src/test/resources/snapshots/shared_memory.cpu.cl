// transpose_and_scale
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 0, local bytes 544, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
// ILLEGAL_ADDRESS at kernel.ptx:41:2: a 4-byte load from global memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:52:2: a 4-byte store to shared memory is outside the variable 'transpose_and_scale(const int*, int*)::tile', which has 544 bytes
// ILLEGAL_ADDRESS at kernel.ptx:52:2: a 4-byte store to shared memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:56:2: a 4-byte store to shared memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:61:2: a 2-byte store to shared memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:71:2: a 4-byte load from shared memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:73:2: a 4-byte load from shared memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:78:2: a 2-byte load from shared memory is out of bounds or misaligned
// ILLEGAL_ADDRESS at kernel.ptx:81:2: a 4-byte store to global memory is out of bounds or misaligned
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k0_transpose_and_scale(
    ulong param0_u64,
    ulong param8_u64,
    __global uchar *buffer0_slab,
    __global uchar *buffer8_slab,
    ulong buffer0_offset,
    ulong buffer8_offset,
    ulong buffer0_size,
    ulong buffer8_size,
    __global uchar *status,
    __local uint4 *local_memory,
    uint shared_bytes,
    uint grid_x,
    uint block_y,
    uint block_z,
    uint block_x,
    uint first_block_x,
    uint first_block_y,
    uint first_block_z,
    uint job_step) {
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __local uchar *shared = (__local uchar *)local_memory;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11;
  uint v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23;
  uint v24, v25, v26, v27, v28, v29, v30, v31, v32, v33, v34;
  ulong v35, v36, v37, v38, v39, v40, v41, v42, v43, v44, v45, v46;
  ulong v47;
  ushort v48, v49;
  if (grid_x == 0u) {
    return;
  }
  v6 = *(__global any_uint *)(status);
  if (v6 != 0u) {
    return;
  }
  v7 = block_y * block_z;
  v0 = 0u;
  for (;;) {
    v8 = v0 * block_x;
    v1 = 0u;
    #pragma clang loop vectorize(assume_safety)
    for (;;) {
      v9 = v8 + v1;
      v10 = (block_x << 2u) + 1568u;
      v11 = (uint)get_group_id(0) + first_block_x;
      v12 = v11 * block_x;
      v36 = (ulong)(v12 + v1) * 4ul;
      v37 = ((param0_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
      v38 = v36 + param0_u64;
      if (((buffer0_size & 0xfffffffffffffffcul) <= (v36 + v37)) | ((v37 & 3ul) != 0ul)) {
        v4 = 1u;
        v35 = v38;
        v5 = v9;
        goto b0;
      }
      v13 = *(__global any_uint *)(buffer0 + (long)v36);
      v14 = (((uint)((int)v1 >> 4u) * 68u) + 1024u) + ((v1 - (v1 & 0x3ffffff0u)) << 2u);
      v15 = v14 - 1024u;
      if (541u <= v15) {
        v4 = 2u;
        v35 = 0ul;
        v5 = v9;
        goto b0;
      }
      v39 = (ulong)(int)v15 + 0x804000000000ul;
      v16 = shared_bytes + 544u;
      v17 = v16 & 0xfffffffcu;
      if (v17 <= v15) {
        v4 = 3u;
        v35 = v39;
        v5 = v9;
        goto b0;
      }
      *(__local any_uint *)(shared + (int)v15) = v13;
      v18 = (v10 + ((v1 << 2u) ^ 0xfffffffcu)) - 1024u;
      v40 = (ulong)(int)v18 + 0x804000000000ul;
      if (v17 <= v18) {
        v4 = 4u;
        v35 = v40;
        v5 = v9;
        goto b0;
      }
      *(__local any_uint *)(shared + (int)v18) = v13;
      v48 = (ushort)((uint)(ushort)v1 + (ushort)65336);
      v19 = (v10 + (v1 << 1u)) - 1024u;
      v41 = (ulong)(int)v19 + 0x804000000000ul;
      v20 = v16 & 0xfffffffeu;
      if (v20 <= v19) {
        v4 = 5u;
        v35 = v41;
        v5 = v9;
        goto b0;
      }
      *(__local any_ushort *)(shared + (int)v19) = v48;
      v21 = v1 + 1u;
      if (v21 >= block_x) {
        break;
      }
      v1 = v21;
    }
    v22 = v0 + 1u;
    if (v22 >= v7) {
      v2 = 0u;
      break;
    }
    v0 = v22;
  }
  for (;;) {
    v23 = v2 * block_x;
    v3 = 0u;
    #pragma clang loop vectorize(assume_safety)
    for (;;) {
      v24 = v23 + v3;
      v25 = ((v3 - (v3 & 0xfffffff8u)) * 68u) + 1024u;
      v26 = (v25 + ((uint)((int)v3 >> 3u) << 2u)) - 1024u;
      v42 = (ulong)(int)v26 + 0x804000000000ul;
      if (v17 <= v26) {
        v4 = 6u;
        v35 = v42;
        v5 = v24;
        goto b0;
      }
      v27 = *(__local any_uint *)(shared + (int)v26);
      v28 = (v3 << 2u) + 544u;
      v43 = (ulong)(int)v28 + 0x804000000000ul;
      if (v17 <= v28) {
        v4 = 7u;
        v35 = v43;
        v5 = v24;
        goto b0;
      }
      v29 = *(__local any_uint *)(shared + (int)v28);
      v30 = v10 + (((v3 + 5u) % block_x) << 1u);
      v31 = v30 - 1024u;
      v44 = (ulong)(int)v31 + 0x804000000000ul;
      if (v20 <= v31) {
        v4 = 8u;
        v35 = v44;
        v5 = v24;
        goto b0;
      }
      v49 = *(__local any_ushort *)(shared + (int)v31);
      v32 = (v29 * (uint)(short)v49) + v27;
      v45 = ((param8_u64 + 0x1000000000ul) & 0x3ffffffffful) + 0xfffffff000000000ul;
      v46 = (ulong)(v12 + v3) * 4ul;
      v47 = v46 + param8_u64;
      if (((buffer8_size & 0xfffffffffffffffcul) <= (v46 + v45)) | ((v45 & 3ul) != 0ul)) {
        v4 = 9u;
        v35 = v47;
        v5 = v24;
        goto b0;
      }
      *(__global any_uint *)(buffer8 + (long)v46) = v32;
      v33 = v3 + 1u;
      if (v33 >= block_x) {
        break;
      }
      v3 = v33;
    }
    v34 = v2 + 1u;
    if (v34 < v7) {
      v2 = v34;
    } else {
      return;
    }
  }
b0:;
  fault_report_global((__global uint *)(status), v4, job_step, v11, (uint)get_group_id(1) + first_block_y, (uint)get_group_id(2) + first_block_z, v5, block_x, block_y, (uint)v35, (uint)(v35 >> 32u));
  return;
}

// transpose_and_scale, specialised
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 0, local bytes 544, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel __attribute__((reqd_work_group_size(1, 1, 1)))
void k0_transpose_and_scale(
    const __global uchar *restrict buffer0_slab,
    __global uchar *restrict buffer8_slab,
    ulong buffer0_offset,
    ulong buffer8_offset,
    __local uint4 *local_memory,
    uint grid_x,
    uint first_block_x) {
  const __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __local uchar *shared = (__local uchar *)local_memory;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11;
  uint v12, v13, v14, v15;
  ushort v16;
  if (grid_x == 0u) {
    return;
  }
  v0 = 0u;
  for (;;) {
    v1 = 0u;
    #pragma clang loop vectorize(assume_safety)
    #ifdef __AVX512F__
    #pragma clang loop vectorize_width(16)
    #endif
    for (;;) {
      v4 = ((uint)get_group_id(0) + first_block_x) * 128u;
      v5 = *(const __global any_uint *)(buffer0 + (long)((ulong)(v4 + v1) * 4ul));
      v6 = (((uint)((int)v1 >> 4u) * 68u) + 1024u) + ((v1 - (v1 & 0x3ffffff0u)) << 2u);
      *(__local any_uint *)(shared + ((int)v6 - 1024l)) = v5;
      *(__local any_uint *)(shared + ((int)((v1 << 2u) ^ 0xfffffffcu) + 1056l)) = v5;
      *(__local any_ushort *)(shared + ((int)(v1 << 1u) + 1056l)) = (ushort)((uint)(ushort)v1 + (ushort)65336);
      v7 = v1 + 1u;
      if (v7 >= 128u) {
        break;
      }
      v1 = v7;
    }
    v8 = v0 + 1u;
    if (v8 >= 1u) {
      v2 = 0u;
      break;
    }
    v0 = v8;
  }
  for (;;) {
    v3 = 0u;
    #pragma clang loop vectorize(assume_safety)
    #ifdef __AVX512F__
    #pragma clang loop vectorize_width(16)
    #endif
    for (;;) {
      v9 = ((v3 - (v3 & 0xfffffff8u)) * 68u) + 1024u;
      v10 = (v9 + ((uint)((int)v3 >> 3u) << 2u)) - 1024u;
      v11 = *(__local any_uint *)(shared + (int)v10);
      v12 = *(__local any_uint *)(shared + ((int)(v3 << 2u) + 544l));
      v13 = (((v3 + 5u) & 127u) << 1u) + 1056u;
      v16 = *(__local any_ushort *)(shared + (int)v13);
      *(__global any_uint *)(buffer8 + (long)((ulong)(v4 + v3) * 4ul)) = (v12 * (uint)(short)v16) + v11;
      v14 = v3 + 1u;
      if (v14 >= 128u) {
        break;
      }
      v3 = v14;
    }
    v15 = v2 + 1u;
    if (v15 < 1u) {
      v2 = v15;
    } else {
      return;
    }
  }
}

