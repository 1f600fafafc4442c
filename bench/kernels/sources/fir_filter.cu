// A loop behind the usual test of the index, in a grid that is not full.
extern "C" __global__ void fir_filter(int n, int count, const float* taps, const float* in, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  float sum = 0;
  for (int j = 0; j < count; j++) sum += taps[j] * in[i + j];
  out[i] = sum;
}
