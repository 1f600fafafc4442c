// Each thread follows one point until it escapes.
__global__ void mandelbrot(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;

  float pixel = 0.016f / width;
  float cr = -0.7445f + (x - width / 2) * pixel;
  float ci = 0.1130f + (y - height / 2) * pixel;
  float zr = 0, zi = 0;
  int n = 0;
  while (n < 400 && zr * zr + zi * zi < 256) {
    float next = zr * zr - zi * zi + cr;
    zi = 2 * zr * zi + ci;
    zr = next;
    n++;
  }
  image[y * width + x] = n < 400 ? n : 0;
}
