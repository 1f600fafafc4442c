// A square wave as a sum of sines.
__global__ void squareWave(float *y, int n, int terms) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;

  float angle = 4 * 3.14159265f * i / n;
  float sum = 0;
  for (int k = 1; k < 2 * terms; k += 2) {
    sum += sinf(k * angle) / k;
  }
  y[i] = sum;
}
