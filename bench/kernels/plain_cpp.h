// Enough of CUDA to build a kernel that has no barrier as plain C++, with OpenMP over its blocks.
#include <math.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

#define __global__ static inline
#define __device__
#define __constant__ const
#define __forceinline__ inline __attribute__((always_inline))
#define __launch_bounds__(...)

struct uint3 { unsigned x, y, z; };
struct float3 { float x, y, z; };
struct alignas(16) uint4 { unsigned x, y, z, w; };
struct alignas(16) float4 { float x, y, z, w; };

// Nothing takes their addresses, so the compiler keeps them in registers.
static thread_local uint3 threadIdx, blockIdx, blockDim, gridDim;

inline float3 make_float3(float x, float y, float z) { return {x, y, z}; }
inline uint4 make_uint4(unsigned x, unsigned y, unsigned z, unsigned w) { return {x, y, z, w}; }
inline float4 make_float4(float x, float y, float z, float w) { return {x, y, z, w}; }
inline int min(int a, int b) { return a < b ? a : b; }
inline float norm3df(float x, float y, float z) { return sqrtf(x * x + y * y + z * z); }

inline unsigned __funnelshift_r(unsigned low, unsigned high, unsigned shift) {
  return low >> (shift & 31) | (shift & 31 ? high << (-shift & 31) : 0);
}

inline unsigned __byte_perm(unsigned low, unsigned high, unsigned choices) {
  uint64_t bytes = (uint64_t)high << 32 | low;
  auto byte = [&](int i) { return unsigned(bytes >> 8 * (choices >> 4 * i & 7) & 255) << 8 * i; };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

inline int __dp4a(int a, int b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += int8_t(a >> shift) * int8_t(b >> shift);
  return sum;
}

template <class T>
T atomicCAS(T* place, T expected, T value) {
  __atomic_compare_exchange_n(place, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return expected;
}

inline float atomicAdd(float* place, float term) { return std::atomic_ref(*place).fetch_add(term, std::memory_order_relaxed); }

template <auto kernel, class... Parameter>
void run_grid(uint3 grid, uint3 block, Parameter... arguments) {
#pragma omp parallel for collapse(3) schedule(guided)
  for (unsigned bz = 0; bz < grid.z; bz++)
    for (unsigned by = 0; by < grid.y; by++)
      for (unsigned bx = 0; bx < grid.x; bx++) {
        gridDim = grid, blockDim = block, blockIdx = {bx, by, bz};
        for (unsigned z = 0; z < block.z; z++)
          for (unsigned y = 0; y < block.y; y++)
            for (unsigned x = 0; x < block.x; x++) {
              threadIdx = {x, y, z};
              kernel(arguments...);
            }
      }
}

template <auto kernel, class... Parameter>
void launch(void (*)(Parameter...), const uint3* shape, void** arguments) {
  [&]<size_t... i>(std::index_sequence<i...>) {
    run_grid<kernel>(shape[0], shape[1], *static_cast<Parameter*>(arguments[i])...);
  }(std::index_sequence_for<Parameter...>{});
}

// Exports launch_KERNEL, which takes the grid and the block, and the address of each argument.
#define EXPORT(kernel) \
  extern "C" void launch_##kernel(const uint3* shape, void** arguments) { launch<kernel>(kernel, shape, arguments); }
