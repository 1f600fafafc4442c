// Each thread adds up its own row of bytes, so neighbours are far apart.
extern "C" __global__ void row_checksums(int width, const unsigned char* rows, unsigned* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned char* row = rows + (size_t)i * width;
  unsigned sum = 0;
  for (int j = 0; j < width; j++) sum += row[j];
  sums[i] = sum;
}
