// The assignment step of k-means. Each thread reads its own point again for every centre.
extern "C" __global__ void nearest_centres(int dimensions, int count, const float* points, const float* centres, int* nearest) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float least = 1e30f;
  int best = 0;
  for (int centre = 0; centre < count; centre++) {
    float distance = 0;
    for (int j = 0; j < dimensions; j++) {
      float step = points[i * dimensions + j] - centres[centre * dimensions + j];
      distance += step * step;
    }
    if (distance < least) least = distance, best = centre;
  }
  nearest[i] = best;
}
