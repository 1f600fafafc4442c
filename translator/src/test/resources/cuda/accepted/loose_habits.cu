// kernels: habits
// What nvcc accepts and clang, left to itself, does not. The macros come first on purpose.
#define N 64
#define T float
#define M 3
#define value 1
#define width 2
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <crt/host_defines.h>
#include <cuComplex.h>
#include <cuda_pipeline.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <mma.h>

#define READ_POSITION(to) \
  asm("mov.u32 %0, %tid.x;\n\t" \
      "mov.u32 %0, %%tid.y;\n\t" \
      "mov.u32 %0, %tid.z;" \
      : "=r"(to))

template <class Item> struct Box {
  __host__ __device__ Item* declaredForBoth();
  __device__ int declaredForDevice();
  Item item;
};
template <class Item> Item* Box<Item>::declaredForBoth() { return &item; }
template <class Item> int Box<Item>::declaredForDevice() { return threadIdx.x; }
template <class Item> struct Crate : Box<Item> {
  __device__ int count() { return this->template declaredForDevice(); }
};
int definedForBoth();
__host__ __device__ int definedForBoth() { return 1; }

struct Point {
  float x = 1, y = 2;
};
__shared__ Point corner;
struct Shape {
  __device__ virtual float area() const = 0;
};
struct Square : Shape {
  __device__ float area() const override { return CUDART_PI_F; }
};

inline __forceinline__ __device__ int sign(int n) {
  if (n < 0) return -1;
  if (n > 0) return 1;
}

__global__ void __launch_bounds__(N, 2)
    habits(T* out, long n, const __grid_constant__ int2 at, Shape** shape) {
  static __shared__ Point points[N][2], origin;
  __shared__ Box<
      Point>
      boxed;
  __shared__ volatile float scratch[N];
  __shared__ alignas(float4) float tile[8];
  extern __shared__ __align__(8) char dynamic[];
  extern __shared__ float sized[16];
  extern __shared__ int2 single;
  asm("mov.u32 %0, %laneid;" : "=r"(single.x));
  READ_POSITION(single.y);
  asm volatile("st.f32 [%1], %0;" ::"f"(tile[1]) "l"(out) : "memory");
  tile[n] = Crate<int>().count();
#pragma unroll
  if (n)
    sized[1] = *Box<int>().declaredForBoth() + Box<int>().declaredForDevice() + definedForBoth();
  register int i = threadIdx.x;
  int2 narrowed = {n, blockIdx.x};
  char* name = "text";
  uint3 index = threadIdx;
  *shape = new Square;
  points[i][0] = i ? origin : corner;
  scratch[i] = sign(narrowed.x) + name[at.x] + dynamic[index.y] + shape[1]->area();
  auto twice = [] __device__(half h) { return h + h; };
  out[i] = scratch[1] + points[1][1].y + float(twice(0.5)) + std::sqrt(i) + std::pow(out[0], 2) +
           pow(2, i) + fmin(out[1], 1.0);
  assert(i < N);
}
