// Read afresh for each upload, after its defines and before its source.
#pragma once
#include <assert.h>

// Clang calls these by their symbols, and so would not find them in a precompiled header.
#include <__clang_cuda_complex_builtins.h>
extern "C" __device__ inline void __cxa_pure_virtual() { __trap(); }
extern "C" __device__ inline void __cxa_deleted_virtual() { __trap(); }

// A kernel template is generated wherever host code names it.
#define __CARAWAY_JOIN_(a, b) a##b
#define __CARAWAY_JOIN(a, b) __CARAWAY_JOIN_(a, b)
#define __CARAWAY_INSTANTIATE(...) \
  void __CARAWAY_JOIN(__caraway_instantiate_, __LINE__)() { auto __kernel = &__VA_ARGS__; }
