// threadIdx and its kin. They are objects with properties, not macros, because host code often has
// variables of the same names.
#pragma once

#define __CARAWAY_COORDINATE(axis, reg) \
  static __CARAWAY_DEVICE unsigned __##axis() { return __nvvm_read_ptx_sreg_##reg##_##axis(); } \
  __declspec(property(get = __##axis)) unsigned axis;

#define __CARAWAY_COORDINATES(name, reg) \
  struct __caraway_##name { \
    __CARAWAY_COORDINATE(x, reg) \
    __CARAWAY_COORDINATE(y, reg) \
    __CARAWAY_COORDINATE(z, reg) \
    __CARAWAY_DEVICE operator uint3() const { return {x, y, z}; } \
    __CARAWAY_DEVICE operator dim3() const { return {x, y, z}; } \
  }; \
  extern const __device__ __attribute__((weak)) __caraway_##name name;

__CARAWAY_COORDINATES(threadIdx, tid)
__CARAWAY_COORDINATES(blockIdx, ctaid)
__CARAWAY_COORDINATES(blockDim, ntid)
__CARAWAY_COORDINATES(gridDim, nctaid)

constexpr int warpSize = 32;
