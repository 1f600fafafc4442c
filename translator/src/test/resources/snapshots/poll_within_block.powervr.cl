// hand_over
// build with -cl-std=CL1.2
// threads per item 1, local bytes 0, scratch bytes 11680 and 0 per thread
// shared in scratch false, waits in place false, emulates []
// DEADLOCK at kernel.ptx:40:2: a barrier waits for threads that can never reach it
__kernel void k0_hand_over(
    __global uchar *buffer0_slab,
    __global uchar *buffer8_slab,
    ulong buffer0_offset,
    ulong buffer8_offset,
    __global uchar *status,
    __global uchar *scratch,
    ulong scratch_stride,
    uint grid_x,
    uint first_block_x,
    uint first_block_y,
    uint first_block_z,
    uint job_step,
    uint counter) {
  __local uint4 shared_words[1];
  __local uchar *shared = (__local uchar *)shared_words;
  __global uchar *buffer0 = buffer0_slab + buffer0_offset;
  __global uchar *buffer8 = buffer8_slab + buffer8_offset;
  uint v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10, v11;
  uint v12, v13, v14, v15, v16, v17, v18, v19, v20, v21, v22, v23;
  uint v24;
  ulong v25;
  v5 = (uint)get_local_id(0);
  v6 = (uint)get_local_id(1);
  v7 = (uint)get_local_id(2);
  v8 = (uint)get_local_size(1);
  v9 = (uint)get_local_size(0);
  v10 = (((v7 * v8) + v6) * v9) + v5;
  v11 = (v9 * v8) * (uint)get_local_size(2);
  v12 = (uint)get_group_id(2);
  v13 = (uint)get_group_id(1);
  uint v26 = ((v12 * (uint)get_num_groups(1)) + v13) * (uint)get_num_groups(0);
  v14 = (uint)get_group_id(0);
  v25 = (ulong)(v26 + v14) * scratch_stride;
  scheduler_start_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, v11);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  v0 = 0u;
  for (;;) {
    v15 = scheduler_resume_global((__global uint *)(scratch + (long)v25), v11, 1u, v10);
    if (v15 == 0u) {
      v4 = v0;
    } else {
      if (v15 != 1u) {
        v1 = v0;
      } else {
        v16 = *(__global any_uint *)(status);
        if (v16 != 0u) {
          scheduler_pause_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, 1u, 0u, 0u, 0u);
          v1 = v0;
        } else {
          if (v5 == 0u) {
            *(__local any_uint *)(shared) = 0u;
          }
          scheduler_pause_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, 6u, 2u, 0u, 0u);
          v1 = v5;
        }
      }
      if (v15 != 2u) {
        v2 = v15;
      } else {
        if (v1 < 32u) {
          v2 = 3u;
        } else {
          if (v1 != (v9 - 1u)) {
            v2 = 5u;
          } else {
            v17 = *(__global any_uint *)(buffer0 + (long)(ulong)(int)((v14 + first_block_x) * 4u));
            atomic_xchg((volatile __local uint *)(shared + 4), v17);
            mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            atomic_xchg((volatile __local uint *)(shared), 1u);
            v2 = 5u;
          }
        }
      }
      if (v2 != 3u) {
        v3 = v2;
      } else {
        v18 = atomic_add((volatile __local uint *)(shared), 0u);
        if (v18 != 0u) {
          v19 = atomic_add((volatile __local uint *)(shared + 4), 0u);
          v20 = (((v14 + first_block_x) << 5u) + v1) * 4u;
          *(__global any_uint *)(buffer8 + (long)(ulong)(int)v20) = v19 + v1;
          v3 = 5u;
        } else {
          v21 = *(volatile __global any_uint *)(status);
          if (v21 != 0u) {
            scheduler_pause_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, 1u, 0u, 0u, 0u);
            v3 = v2;
          } else {
            scheduler_pause_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, 2u, 4u, 0u, 0u);
            v3 = v2;
          }
        }
      }
      if (v3 == 4u) {
        scheduler_pause_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, 0u, 3u, 0u, 0u);
      }
      if (v3 == 5u) {
        scheduler_pause_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, 1u, 0u, 0u, 0u);
      }
      v4 = v1;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    scheduler_compare_global((__global uint *)(scratch + (long)v25), v11, 1u, v10);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    scheduler_warps_global((__global uint *)(scratch + (long)v25), v11, 1u, v10, v11);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    scheduler_show_global((__global uint *)(scratch + (long)v25), v11, 1u, v10);
    if (v10 == 0u) {
      scheduler_block_global((__global uint *)(scratch + (long)v25), v11, 1u);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    v22 = scheduler_verdict_global((__global uint *)(scratch + (long)v25), v11, 1u);
    if (v22 == 3u) {
      break;
    }
    if (v22 == 0u) {
      goto b0;
    }
    v0 = v4;
  }
  v23 = scheduler_stuck_global((__global uint *)(scratch + (long)v25), v11, 1u);
  v24 = scheduler_region_global((__global uint *)(scratch + (long)v25), v11, 1u, v23);
  if (v24 == 2u) {
    fault_report_global((__global uint *)(status), 1u, job_step, v14 + first_block_x, v13 + first_block_y, v12 + first_block_z, v23, v9, v8, 0u, 0u);
  }
b0:;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (((v5 | v6) | v7) == 0u) {
    atomic_add((volatile __global uint *)(status + (long)(ulong)((counter + 16u) * 4u)), v11);
  }
  return;
}

