#include <cooperative_groups.h>
#define LAUNCH(n) plain<<<n, n>>>(out)
namespace inner { template <int N> __global__ void child(int* out) { *out = N; }
}
__global__ void plain(int* out) { out[cooperative_groups::this_grid().thread_rank()] = 1; }
__global__ void nested(int* out) {
  cudaStream_t stream = 0;
  if (*out) inner::child<2><<<dim3(1, 2),
                              32, 0, stream>>>(out);
  LAUNCH(1);
}
__global__ void grid_wide() { cooperative_groups::this_grid().sync(); }
__global__ void surface(cudaSurfaceObject_t s) { surf2Dwrite(1.f, s, 0, 0); }
__global__ void layered(float* out, cudaTextureObject_t t) { *out = tex2DLayered<float>(t, 0, 0, 1); }
