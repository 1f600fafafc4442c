// Sobel's edge detector, for an image of one byte a pixel.

__device__ int pixel(const unsigned char *image, int width, int height, int x, int y) {
  return image[min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1)];
}

__global__ void edges(const unsigned char *in, unsigned char *out, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  int across = 0, down = 0;
  for (int i = -1; i <= 1; i++) {
    int weight = i == 0 ? 2 : 1;
    across += weight * (pixel(in, width, height, x + 1, y + i) - pixel(in, width, height, x - 1, y + i));
    down += weight * (pixel(in, width, height, x + i, y + 1) - pixel(in, width, height, x + i, y - 1));
  }
  out[y * width + x] = min((abs(across) + abs(down)) / 2, 255);
}
