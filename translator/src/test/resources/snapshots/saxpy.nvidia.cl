// saxpy
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel void k0_saxpy(
    uint param4_u32,
    uint param0_u32,
    __global uchar *buffer8_slab,
    __global uchar *buffer16_slab,
    ulong buffer8_offset,
    ulong buffer16_offset,
    uint grid_x,
    uint first_block_x) {
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  float v0, v1, v2, v3;
  uint v4;
  ulong v5;
  v0 = as_float(param4_u32);
  v4 = (((uint)get_group_id(0) + first_block_x) * (uint)get_local_size(0)) + (uint)get_local_id(0);
  if ((int)param0_u32 > (int)v4) {
    v5 = (ulong)(int)v4 * 4ul;
    v1 = *(__global any_float *)(buffer8 + (long)v5);
    v2 = *(__global any_float *)(buffer16 + (long)v5);
    v3 = fma(v1, v0, v2);
    *(__global any_float *)(buffer16 + (long)v5) = v3;
  }
  return;
}

// saxpy, specialised
// build with -cl-std=CL1.2 -cl-fp32-correctly-rounded-divide-sqrt
// threads per item 1, local bytes 0, scratch bytes 0 and 0 per thread
// shared in scratch false, waits in place false, emulates []
__kernel __attribute__((reqd_work_group_size(128, 1, 1)))
void k0_saxpy(
    const __global uchar *restrict buffer8_slab,
    __global uchar *restrict buffer16_slab,
    ulong buffer8_offset,
    ulong buffer16_offset,
    uint grid_x,
    uint first_block_x) {
  const __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  __global uchar *buffer16 = buffer16_slab + buffer16_offset;
  uint v0 = (((uint)get_group_id(0) + first_block_x) * 128u) + (uint)get_local_id(0);
  ulong v1 = (ulong)(int)v0 * 4ul;
  float v2 = *(const __global any_float *)(buffer8 + (long)v1);
  float v3 = *(__global any_float *)(buffer16 + (long)v1);
  float v4 = fma(v2, as_float(512u), v3);
  *(__global any_float *)(buffer16 + (long)v1) = v4;
  return;
}

