// Clang supplies <cmath>'s overloads for device code, in terms of the C names in math.h. Its
// pow(float, int) returns float where nvcc's returns double, so its pow is set aside.
#pragma once
#define always_inline always_inline, nodebug
#define pow __caraway_clang_pow
#include <__clang_cuda_math_forward_declares.h>
#undef pow
#undef always_inline

static __CARAWAY_DEVICE float pow(float, float);
static __CARAWAY_DEVICE double pow(double, double);
static __CARAWAY_DEVICE long long llround(double);
namespace std {
using ::llround;
using ::pow;
}  // namespace std
