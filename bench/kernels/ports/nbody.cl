__kernel void nbody_step(int n, float dt, float softening2, const __global float4 *restrict bodies,
                         __global float4 *restrict velocities, __global float4 *restrict moved) {
  __local float4 tile[128];
  int i = get_global_id(0), own = get_local_id(0);
  float4 self = bodies[min(i, n - 1)];
  float x = 0.f, y = 0.f, z = 0.f;
  for (int base = 0; base < n; base += 128) {
    tile[own] = base + own < n ? bodies[base + own] : (float4)(0.f);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int t = 0; t < 128; ++t) {
      float4 other = tile[t];
      float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
      float inverse = rsqrt(softening2 + dx * dx + dy * dy + dz * dz);
      float strength = other.w * inverse * inverse * inverse;
      x += dx * strength;
      y += dy * strength;
      z += dz * strength;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i >= n) return;
  float4 v = velocities[i] + dt * (float4)(x, y, z, 0.f);
  velocities[i] = v;
  moved[i] = (float4)(self.xyz + dt * v.xyz, self.w);
}
