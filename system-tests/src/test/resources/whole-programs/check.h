// For the programs that check their own results. Each prints only what went wrong, and then "done".
#pragma once
#include <cstdio>
#include <cstdlib>

#define EXPECT(condition) \
  do { if (!(condition)) { printf("line %d: %s\n", __LINE__, #condition); exit(1); } } while (0)

#define RETURNS(status, ...) \
  do { \
    int got_ = (__VA_ARGS__); \
    if (got_ != (status)) { printf("line %d: status %d, not %s\n", __LINE__, got_, #status); exit(1); } \
  } while (0)

#define FAILS(error, ...) \
  do { \
    cudaError_t got_ = (__VA_ARGS__); \
    if (got_ != (error)) { printf("line %d: %s\n", __LINE__, cudaGetErrorName(got_)); exit(1); } \
    if (got_ != cudaSuccess) cudaGetLastError(); \
  } while (0)

#define OK(...) FAILS(cudaSuccess, __VA_ARGS__)

inline unsigned below(unsigned limit) {
  static thread_local unsigned long long state = 1;
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (state >> 33) % limit;
}

template <class T> T fetch(const T *onDevice) {
  T value;
  OK(cudaMemcpy(&value, onDevice, sizeof value, cudaMemcpyDefault));
  return value;
}
