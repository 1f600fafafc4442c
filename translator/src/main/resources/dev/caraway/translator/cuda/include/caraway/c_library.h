// The parts of the C library that device code may call.
#pragma once
#include <stddef.h>

extern "C" {
__device__ int printf(const char*, ...);
__device__ int vprintf(const char*, const char*);
__device__ void* malloc(size_t) __attribute__((nothrow, malloc));
__device__ void free(void*) __attribute__((nothrow));
__device__ void __assertfail(const char* condition, const char* file, unsigned line,
                             const char* function, size_t charSize) __attribute__((noreturn));
}

static __CARAWAY_DEVICE void __assert_fail(const char* condition, const char* file, unsigned line,
                                           const char* function) {
  __assertfail(condition, file, line, function, 1);
}
static __CARAWAY_DEVICE void* memcpy(void* to, const void* from, size_t bytes) {
  return __builtin_memcpy(to, from, bytes);
}
static __CARAWAY_DEVICE void* memset(void* to, int value, size_t bytes) {
  return __builtin_memset(to, value, bytes);
}

static __CARAWAY_DEVICE long long clock64() { return __nvvm_read_ptx_sreg_clock64(); }
static __CARAWAY_DEVICE long clock() { return clock64(); }
