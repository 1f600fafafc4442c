__kernel void stencil3d(int nx, int ny, int nz, int depth, float center_weight, float face_weight,
                        const __global float *restrict in, __global float *restrict out) {
  __local float plane[10][34];
  int tx = get_local_id(0), ty = get_local_id(1), gx = get_global_id(0), gy = get_global_id(1);
  int x = min(gx, nx - 1), y = min(gy, ny - 1), sx = tx + 1, sy = ty + 1;
  int z_begin = get_group_id(2) * depth, z_end = min(z_begin + depth, nz);
  size_t slice = (size_t)nx * ny, i = z_begin * slice + y * nx + x;
  float here = in[i], below = z_begin > 0 ? in[i - slice] : here;
  for (int z = z_begin; z < z_end; ++z, i += slice) {
    float above = z + 1 < nz ? in[i + slice] : here;
    plane[sy][sx] = here;
    if (tx == 0) plane[sy][0] = x > 0 ? in[i - 1] : here;
    if (tx == 31) plane[sy][33] = x + 1 < nx ? in[i + 1] : here;
    if (ty == 0) plane[0][sx] = y > 0 ? in[i - nx] : here;
    if (ty == 7) plane[9][sx] = y + 1 < ny ? in[i + nx] : here;
    barrier(CLK_LOCAL_MEM_FENCE);
    float faces = plane[sy][sx - 1] + plane[sy][sx + 1] + plane[sy - 1][sx] + plane[sy + 1][sx] + below + above;
    if (gx < nx && gy < ny) out[i] = center_weight * here + face_weight * faces;
    barrier(CLK_LOCAL_MEM_FENCE);
    below = here;
    here = above;
  }
}
