// Heat spreading through a square plate whose edges are insulated.

__constant__ float diffusivity;

__global__ void spread(const float *now, float *next, int size) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= size || y >= size) return;

  float here = now[y * size + x];
  float around = now[y * size + max(x - 1, 0)] + now[y * size + min(x + 1, size - 1)] +
                 now[max(y - 1, 0) * size + x] + now[min(y + 1, size - 1) * size + x];
  next[y * size + x] = here + diffusivity * (around - 4 * here);
}
