// c = a * b, for row-major matrices of m x k and k x n. Launch it with blocks of TILE x TILE.

#define TILE 16

__global__ void matmul(const float *a, const float *b, float *c, int m, int k, int n) {
  __shared__ float tileA[TILE][TILE], tileB[TILE][TILE];
  int x = threadIdx.x, y = threadIdx.y;
  int row = blockIdx.y * TILE + y, column = blockIdx.x * TILE + x;

  float sum = 0;
  for (int start = 0; start < k; start += TILE) {
    tileA[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    tileB[y][x] = column < n && start + y < k ? b[(start + y) * n + column] : 0;
    __syncthreads();
    for (int i = 0; i < TILE; i++) sum += tileA[y][i] * tileB[i][x];
    __syncthreads();
  }
  if (row < m && column < n) c[row * n + column] = sum;
}
