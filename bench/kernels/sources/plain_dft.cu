// A Fourier transform by its definition, with the exact sine and cosine in its loop.
extern "C" __global__ void plain_dft(int n, int count, const float* samples, float* real, float* imaginary) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float x = 0, y = 0;
  for (int j = 0; j < count; j++) {
    float angle = 6.2831853f * (i * j % n) / n;
    x += samples[j] * cosf(angle);
    y -= samples[j] * sinf(angle);
  }
  real[i] = x, imaginary[i] = y;
}
