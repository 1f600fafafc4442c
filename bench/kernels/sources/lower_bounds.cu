// Binary searches, whose indices come from data and so keep their checks.
extern "C" __global__ void lower_bounds(int count, const unsigned* sorted, const unsigned* keys, int* places) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  int low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (sorted[middle] < keys[i]) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  places[i] = low;
}
