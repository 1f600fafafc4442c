// A matrix times a vector, with a row for each thread. Each sum waits for the one before.
extern "C" __global__ void row_products(int width, const float* matrix, const float* vector, float* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = 0;
  for (int j = 0; j < width; j++) sum += matrix[i * width + j] * vector[j];
  out[i] = sum;
}
