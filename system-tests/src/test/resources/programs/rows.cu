extern "C" __global__ void find_rows(int width, int* cells, int** rows) { rows[threadIdx.x] = cells + threadIdx.x * width; }

// Threads of the first and last rows must not look before or past the table, and none may use `absent`.
extern "C" __global__ void neighbours(int height, int** from, int** to, int** absent) {
  int x = threadIdx.x, y = threadIdx.y;
  if (x > 1000 * height) to[y][x] = absent[y][x];
  if (y < 1 || y >= height - 1) return;
  to[y][x] = from[y - 1][x] + from[y + 1][x];
}

// One thread changes the pointer that it then loads.
extern "C" __global__ void redirect(int which, int** rows, int* other) {
  if (threadIdx.x != 5) return;
  rows[which] = other;
  rows[0][threadIdx.x] = 77;
}
