// Each thread finds the edit distance of two strings, with one row of the table in a local array.
constexpr int LONGEST = 48;

extern "C" __global__ void edit_distances(int n, int length, const unsigned char* pairs, int* distances) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  const unsigned char* first = pairs + 2 * length * i;
  const unsigned char* second = first + length;
  int row[LONGEST + 1];
  for (int x = 0; x <= length; x++) row[x] = x;
  for (int y = 1; y <= length; y++) {
    int diagonal = row[0];
    row[0] = y;
    for (int x = 1; x <= length; x++) {
      int above = row[x];
      row[x] = min(diagonal + (first[y - 1] != second[x - 1]), min(above, row[x - 1]) + 1);
      diagonal = above;
    }
  }
  distances[i] = row[length];
}
