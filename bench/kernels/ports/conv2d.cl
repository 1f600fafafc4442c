#define RADIUS 3
#define TAPS 7
#define PADDED 38

__kernel void conv2d(int width, int height, const __global float *restrict in, __global float *restrict out,
                     __constant float *filter) {
  __local float tile[PADDED][PADDED];
  int tx = get_local_id(0), ty = get_local_id(1), x0 = get_group_id(0) * 32, y0 = get_group_id(1) * 32;
  for (int i = ty * 32 + tx; i < PADDED * PADDED; i += 256) {
    int row = i / PADDED, col = i % PADDED, x = x0 + col - RADIUS, y = y0 + row - RADIUS;
    tile[row][col] = x >= 0 && x < width && y >= 0 && y < height ? in[(size_t)y * width + x] : 0.f;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  int top = ty * 4;
  float sum[4] = {0};
#pragma unroll
  for (int dx = 0; dx < TAPS; ++dx)
#pragma unroll
    for (int dy = 0; dy < TAPS; ++dy)
#pragma unroll
      for (int j = 0; j < 4; ++j) sum[j] += filter[dy * TAPS + dx] * tile[top + j + dy][tx + dx];
#pragma unroll
  for (int j = 0; j < 4; ++j)
    if (x0 + tx < width && y0 + top + j < height) out[(size_t)(y0 + top + j) * width + x0 + tx] = sum[j];
}
