// Kernels whose loops a CPU may run in several orders. ThreadOrdersTest has their plain models.

__device__ int thread_in_grid() {
  return (blockIdx.x * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

// The last block loses threads, and all of its last strips.
extern "C" __global__ void row_sums(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid();
  if (i >= n) return;
  unsigned sum = 0, weight = 1;
  for (int j = 0; j < width; j++, weight *= 3) sum += in[i * width + j] * weight;
  out[i] = sum + weight;
}

extern "C" __global__ void searches(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid(), steps = 0;
  if (i >= n) return;
  for (unsigned at = i; steps < width && in[at] % 5 != 0; at = in[at] % n) steps++;
  out[i] = steps;
}

// The loop's length is the same in a row, and differs between rows.
extern "C" __global__ void triangles(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid();
  if (i >= n) return;
  unsigned sum = 0;
  for (int j = 0; j <= threadIdx.y; j++) sum = sum * 7 + in[i * width + j];
  for (int j = 0; j < width; j++) sum = sum * 5 + in[i * width + j];
  out[i] = sum;
}

// Local arrays of three widths, which lie interleaved.
extern "C" __global__ void tallies(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid();
  if (i >= n) return;
  unsigned char bytes[8] = {};
  unsigned words[8] = {};
  unsigned long long longs[8] = {};
  for (int j = 0; j < width; j++) {
    unsigned v = in[i * width + j];
    bytes[v & 7]++, words[v >> 3 & 7] += v, longs[v >> 6 & 7] += (unsigned long long)v << 16;
  }
  unsigned digest = 0;
  for (int j = 0; j < width; j++) digest = digest * 31 + bytes[j & 7] + words[j & 7] + (unsigned)(longs[j & 7] >> 24);
  out[i] = digest;
}

// Two threads of the second block stray, each at another load. The earlier one has the later load.
extern "C" __global__ void strays(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid();
  unsigned sum = 0;
  for (int j = 0; j < width; j++) {
    sum += in[in[j] % n + (i == 199 && j == 5) * n * width];
    sum += in[in[j + 1] % n + (i == 198 && j == 5) * n * width];
  }
  out[i] = sum;
}

extern "C" __global__ void byte_sums(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid();
  if (i >= n) return;
  const unsigned char* row = (const unsigned char*)in + 3 * i;
  unsigned sum = 0;
#pragma unroll 8
  for (long j = 0; j < 20 * width; j++) sum += row[j];
  out[i] = sum;
}

extern "C" __global__ void nearest_rows(int n, int width, const unsigned* in, unsigned* out) {
  int i = thread_in_grid(), least = 0x7fffffff;
  if (i >= n) return;
  for (int other = 0; other < 3 * width; other++) {
    unsigned distance = 0;
#pragma unroll 1
    for (int j = 0; j < width / 4; j++) distance += in[i * width + j] ^ in[other + j];
    least = min(least, (int)distance);
  }
  out[i] = least;
}
