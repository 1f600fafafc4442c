// The math library. What is one instruction is given to the optimiser as such; the rest are calls
// of libdevice's names, which the translator implements.
#pragma once

#ifdef __USE_FAST_MATH__
#define __CARAWAY_FAST_OR(fast, accurate) fast
#else
#define __CARAWAY_FAST_OR(fast, accurate) accurate
#endif

#define __CARAWAY_MATH static __CARAWAY_DEVICE
#define __CARAWAY_LIBDEVICE extern "C" __device__ __attribute__((const, nothrow))

// Applies a family's macro to the float and to the double function.
#define __CARAWAY_BOTH(family, name) family(float, name##f) family(double, name)

#define __CARAWAY_CALL(Result, name, parameters, arguments) \
  __CARAWAY_LIBDEVICE Result __nv_##name parameters; \
  __CARAWAY_MATH Result name parameters { return __nv_##name arguments; }
#define __CARAWAY_CALL1(T, name) __CARAWAY_CALL(T, name, (T x), (x))
#define __CARAWAY_CALL2(T, name) __CARAWAY_CALL(T, name, (T x, T y), (x, y))
#define __CARAWAY_CALL3(T, name) __CARAWAY_CALL(T, name, (T x, T y, T z), (x, y, z))
#define __CARAWAY_CALL4(T, name) __CARAWAY_CALL(T, name, (T x, T y, T z, T w), (x, y, z, w))
#define __CARAWAY_SCALE(T, name) __CARAWAY_CALL(T, name, (T x, int n), (x, n))
#define __CARAWAY_ORDER(T, name) __CARAWAY_CALL(T, name, (int n, T x), (n, x))
#define __CARAWAY_BUILTIN1(T, name) \
  __CARAWAY_MATH T name(T x) { return __builtin_##name(x); }
#define __CARAWAY_BUILTIN2(T, name) \
  __CARAWAY_MATH T name(T x, T y) { return __builtin_##name(x, y); }

__CARAWAY_BOTH(__CARAWAY_BUILTIN1, ceil)
__CARAWAY_BOTH(__CARAWAY_BUILTIN1, fabs)
__CARAWAY_BOTH(__CARAWAY_BUILTIN1, floor)
__CARAWAY_BOTH(__CARAWAY_BUILTIN1, nearbyint)
__CARAWAY_BOTH(__CARAWAY_BUILTIN1, rint)
__CARAWAY_BOTH(__CARAWAY_BUILTIN1, sqrt)
__CARAWAY_BOTH(__CARAWAY_BUILTIN1, trunc)
__CARAWAY_BOTH(__CARAWAY_BUILTIN2, copysign)
__CARAWAY_BOTH(__CARAWAY_BUILTIN2, fmax)
__CARAWAY_BOTH(__CARAWAY_BUILTIN2, fmin)
__CARAWAY_MATH float fmaf(float x, float y, float z) { return __builtin_fmaf(x, y, z); }
__CARAWAY_MATH double fma(double x, double y, double z) { return __builtin_fma(x, y, z); }

__CARAWAY_BOTH(__CARAWAY_CALL1, acos)
__CARAWAY_BOTH(__CARAWAY_CALL1, acosh)
__CARAWAY_BOTH(__CARAWAY_CALL1, asin)
__CARAWAY_BOTH(__CARAWAY_CALL1, asinh)
__CARAWAY_BOTH(__CARAWAY_CALL1, atan)
__CARAWAY_BOTH(__CARAWAY_CALL1, atanh)
__CARAWAY_BOTH(__CARAWAY_CALL1, cbrt)
__CARAWAY_BOTH(__CARAWAY_CALL1, cosh)
__CARAWAY_BOTH(__CARAWAY_CALL1, cospi)
__CARAWAY_BOTH(__CARAWAY_CALL1, cyl_bessel_i0)
__CARAWAY_BOTH(__CARAWAY_CALL1, cyl_bessel_i1)
__CARAWAY_BOTH(__CARAWAY_CALL1, erf)
__CARAWAY_BOTH(__CARAWAY_CALL1, erfc)
__CARAWAY_BOTH(__CARAWAY_CALL1, erfcinv)
__CARAWAY_BOTH(__CARAWAY_CALL1, erfcx)
__CARAWAY_BOTH(__CARAWAY_CALL1, erfinv)
__CARAWAY_BOTH(__CARAWAY_CALL1, expm1)
__CARAWAY_BOTH(__CARAWAY_CALL1, j0)
__CARAWAY_BOTH(__CARAWAY_CALL1, j1)
__CARAWAY_BOTH(__CARAWAY_CALL1, lgamma)
__CARAWAY_BOTH(__CARAWAY_CALL1, log1p)
__CARAWAY_BOTH(__CARAWAY_CALL1, logb)
__CARAWAY_BOTH(__CARAWAY_CALL1, normcdf)
__CARAWAY_BOTH(__CARAWAY_CALL1, normcdfinv)
__CARAWAY_BOTH(__CARAWAY_CALL1, rcbrt)
__CARAWAY_BOTH(__CARAWAY_CALL1, round)
__CARAWAY_BOTH(__CARAWAY_CALL1, sinh)
__CARAWAY_BOTH(__CARAWAY_CALL1, sinpi)
__CARAWAY_BOTH(__CARAWAY_CALL1, tgamma)
__CARAWAY_BOTH(__CARAWAY_CALL1, y0)
__CARAWAY_BOTH(__CARAWAY_CALL1, y1)
__CARAWAY_BOTH(__CARAWAY_CALL2, atan2)
__CARAWAY_BOTH(__CARAWAY_CALL2, fdim)
__CARAWAY_BOTH(__CARAWAY_CALL2, fmod)
__CARAWAY_BOTH(__CARAWAY_CALL2, hypot)
__CARAWAY_BOTH(__CARAWAY_CALL2, nextafter)
__CARAWAY_BOTH(__CARAWAY_CALL2, remainder)
__CARAWAY_BOTH(__CARAWAY_CALL2, rhypot)
__CARAWAY_BOTH(__CARAWAY_CALL3, norm3d)
__CARAWAY_BOTH(__CARAWAY_CALL3, rnorm3d)
__CARAWAY_BOTH(__CARAWAY_CALL4, norm4d)
__CARAWAY_BOTH(__CARAWAY_CALL4, rnorm4d)
__CARAWAY_BOTH(__CARAWAY_SCALE, ldexp)
__CARAWAY_BOTH(__CARAWAY_SCALE, scalbn)
__CARAWAY_BOTH(__CARAWAY_ORDER, jn)
__CARAWAY_BOTH(__CARAWAY_ORDER, yn)
__CARAWAY_CALL(int, ilogbf, (float x), (x))
__CARAWAY_CALL(int, ilogb, (double x), (x))
__CARAWAY_CALL(long long, llroundf, (float x), (x))
__CARAWAY_CALL(long long, llround, (double x), (x))
__CARAWAY_CALL1(double, exp2)
__CARAWAY_CALL1(double, rsqrt)
__CARAWAY_MATH float exp2f(float x) { return __CARAWAY_APPROXIMATE(ex2)(x); }
__CARAWAY_MATH float rsqrtf(float x) { return __CARAWAY_APPROXIMATE(rsqrt)(x); }

// Fast math replaces these by their intrinsics.
#define __CARAWAY_REPLACEABLE(name) \
  __CARAWAY_CALL1(double, name) \
  __CARAWAY_LIBDEVICE float __nv_##name##f(float); \
  __CARAWAY_MATH float name##f(float x) { \
    return __CARAWAY_FAST_OR(__##name##f, __nv_##name##f)(x); \
  }
__CARAWAY_REPLACEABLE(cos)
__CARAWAY_REPLACEABLE(exp)
__CARAWAY_REPLACEABLE(exp10)
__CARAWAY_REPLACEABLE(log)
__CARAWAY_REPLACEABLE(log10)
__CARAWAY_REPLACEABLE(log2)
__CARAWAY_REPLACEABLE(sin)
__CARAWAY_REPLACEABLE(tan)
__CARAWAY_REPLACEABLE(tanh)
__CARAWAY_MATH float fdividef(float x, float y) {
  return __CARAWAY_FAST_OR(__fdividef(x, y), x / y);
}
__CARAWAY_MATH double fdivide(double x, double y) { return x / y; }

// Squares are the commonest powers, and a product is correctly rounded.
__CARAWAY_LIBDEVICE float __nv_powf(float, float);
__CARAWAY_LIBDEVICE double __nv_pow(double, double);
__CARAWAY_MATH float powf(float x, float y) {
  return __builtin_constant_p(y) && y == 2 ? __fmul_rn(x, x)
                                           : __CARAWAY_FAST_OR(__powf, __nv_powf)(x, y);
}
__CARAWAY_MATH double pow(double x, double y) {
  return __builtin_constant_p(y) && y == 2 ? __dmul_rn(x, x) : __nv_pow(x, y);
}
__CARAWAY_MATH float pow(float x, float y) { return powf(x, y); }

// Functions with pointer parameters. Those that can be are written here, so that their results
// stay in registers.
#define __CARAWAY_POINTER_CALL(T, name, parameters, arguments) \
  extern "C" __device__ __attribute__((nothrow)) T __nv_##name parameters; \
  __CARAWAY_MATH T name parameters { return __nv_##name arguments; }
#define __CARAWAY_PRECISION(T, f) \
  __CARAWAY_POINTER_CALL(T, frexp##f, (T x, int* exponent), (x, exponent)) \
  __CARAWAY_POINTER_CALL(T, remquo##f, (T x, T y, int* quotient), (x, y, quotient)) \
  __CARAWAY_MATH T modf##f(T x, T* whole) { \
    *whole = trunc##f(x); \
    return copysign##f(__builtin_isinf(x) ? 0 : x - trunc##f(x), x); \
  } \
  __CARAWAY_MATH void sincos##f(T x, T* sine, T* cosine) { \
    *sine = sin##f(x); \
    *cosine = cos##f(x); \
  } \
  __CARAWAY_MATH void sincospi##f(T x, T* sine, T* cosine) { \
    *sine = sinpi##f(x); \
    *cosine = cospi##f(x); \
  } \
  __CARAWAY_POINTER_CALL(T, norm##f, (int n, const T* p), (n, p)) \
  __CARAWAY_POINTER_CALL(T, rnorm##f, (int n, const T* p), (n, p)) \
  __CARAWAY_MATH T scalbln##f(T x, long n) { \
    return scalbn##f(x, n < INT_MIN ? INT_MIN : n > INT_MAX ? INT_MAX : n); \
  } \
  __CARAWAY_MATH long lround##f(T x) { return llround##f(x); } \
  __CARAWAY_MATH T nan##f(const char*) { return __builtin_nan##f(""); }
__CARAWAY_PRECISION(float, f)
__CARAWAY_PRECISION(double, )

__CARAWAY_MATH long long llrintf(float x) { return __float2ll_rn(x); }
__CARAWAY_MATH long long llrint(double x) { return __double2ll_rn(x); }
__CARAWAY_MATH long lrintf(float x) { return llrintf(x); }
__CARAWAY_MATH long lrint(double x) { return llrint(x); }

__CARAWAY_MATH int __finitef(float x) { return __builtin_isfinite(x); }
__CARAWAY_MATH int __finite(double x) { return __builtin_isfinite(x); }
__CARAWAY_MATH int __isfinited(double x) { return __builtin_isfinite(x); }
__CARAWAY_MATH int __isinff(float x) { return __builtin_isinf(x); }
__CARAWAY_MATH int __isinf(double x) { return __builtin_isinf(x); }
__CARAWAY_MATH int __isnanf(float x) { return x != x; }
__CARAWAY_MATH int __isnan(double x) { return x != x; }
__CARAWAY_MATH int __signbitf(float x) { return __float_as_int(x) < 0; }
__CARAWAY_MATH int __signbitd(double x) { return __double_as_longlong(x) < 0; }

// The most negative value is its own absolute value, as on the GPU.
__CARAWAY_MATH int abs(int x) { return x < 0 ? 0u - x : x; }
__CARAWAY_MATH long labs(long x) { return x < 0 ? 0ul - x : x; }
__CARAWAY_MATH long long llabs(long long x) { return labs(x); }

// Clang declares these overloads for float, and leaves them to be defined.
#define __CARAWAY_OVERLOAD1(Result, name) \
  __CARAWAY_MATH Result name(float x) { return name##f(x); }
#define __CARAWAY_OVERLOAD2(name, Second) \
  __CARAWAY_MATH float name(float x, Second y) { return name##f(x, y); }
__CARAWAY_OVERLOAD1(float, acosh)
__CARAWAY_OVERLOAD1(float, asinh)
__CARAWAY_OVERLOAD1(float, atanh)
__CARAWAY_OVERLOAD1(float, cbrt)
__CARAWAY_OVERLOAD1(float, erf)
__CARAWAY_OVERLOAD1(float, erfc)
__CARAWAY_OVERLOAD1(float, exp2)
__CARAWAY_OVERLOAD1(float, expm1)
__CARAWAY_OVERLOAD1(int, ilogb)
__CARAWAY_OVERLOAD1(float, lgamma)
__CARAWAY_OVERLOAD1(long long, llrint)
__CARAWAY_OVERLOAD1(long long, llround)
__CARAWAY_OVERLOAD1(float, log1p)
__CARAWAY_OVERLOAD1(float, log2)
__CARAWAY_OVERLOAD1(float, logb)
__CARAWAY_OVERLOAD1(long, lrint)
__CARAWAY_OVERLOAD1(long, lround)
__CARAWAY_OVERLOAD1(float, nearbyint)
__CARAWAY_OVERLOAD1(float, rint)
__CARAWAY_OVERLOAD1(float, round)
__CARAWAY_OVERLOAD1(float, tgamma)
__CARAWAY_OVERLOAD1(float, trunc)
__CARAWAY_OVERLOAD2(copysign, float)
__CARAWAY_OVERLOAD2(fdim, float)
__CARAWAY_OVERLOAD2(fmax, float)
__CARAWAY_OVERLOAD2(fmin, float)
__CARAWAY_OVERLOAD2(hypot, float)
__CARAWAY_OVERLOAD2(nextafter, float)
__CARAWAY_OVERLOAD2(remainder, float)
__CARAWAY_OVERLOAD2(scalbln, long)
__CARAWAY_OVERLOAD2(scalbn, int)
__CARAWAY_MATH float fma(float x, float y, float z) { return fmaf(x, y, z); }
__CARAWAY_MATH float remquo(float x, float y, int* z) { return remquof(x, y, z); }

#define always_inline always_inline, nodebug
#define pow __caraway_clang_pow  // see cmath_declarations.h
#define powi powf
#define powif powf
#include <__clang_cuda_cmath.h>
#undef pow
#undef powi
#undef powif
#undef always_inline
#include <math.h>

// CUDA gives host code these too, and overloads them for float.
#define __CARAWAY_EXTRA(name) \
  extern "C" double name(double) noexcept; \
  extern "C" float name##f(float) noexcept; \
  __CARAWAY_ANYWHERE float name(float x) { return name##f(x); }
__CARAWAY_EXTRA(cospi)
__CARAWAY_EXTRA(cyl_bessel_i0)
__CARAWAY_EXTRA(cyl_bessel_i1)
__CARAWAY_EXTRA(erfcinv)
__CARAWAY_EXTRA(erfcx)
__CARAWAY_EXTRA(erfinv)
__CARAWAY_EXTRA(normcdf)
__CARAWAY_EXTRA(normcdfinv)
__CARAWAY_EXTRA(rcbrt)
__CARAWAY_EXTRA(rsqrt)
__CARAWAY_EXTRA(sinpi)
extern "C" void sincospi(double, double*, double*) noexcept;
extern "C" void sincospif(float, float*, float*) noexcept;
__CARAWAY_ANYWHERE void sincospi(float x, float* sine, float* cosine) {
  sincospif(x, sine, cosine);
}
__CARAWAY_ANYWHERE void sincos(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
__CARAWAY_MATH float exp10(float x) { return exp10f(x); }
__CARAWAY_MATH float j0(float x) { return j0f(x); }
__CARAWAY_MATH float j1(float x) { return j1f(x); }
__CARAWAY_MATH float jn(int n, float x) { return jnf(n, x); }
__CARAWAY_MATH float y0(float x) { return y0f(x); }
__CARAWAY_MATH float y1(float x) { return y1f(x); }
__CARAWAY_MATH float yn(int n, float x) { return ynf(n, x); }

#define __CARAWAY_MIN_MAX(prefix, Result, A, B) \
  __CARAWAY_ANYWHERE Result prefix##min(A a, B b) { \
    return __builtin_elementwise_min(Result(a), Result(b)); \
  } \
  __CARAWAY_ANYWHERE Result prefix##max(A a, B b) { \
    return __builtin_elementwise_max(Result(a), Result(b)); \
  }
// Of two types, the wider or the unsigned one wins.
#define __CARAWAY_MIXED_MIN_MAX(Loser, Winner) \
  __CARAWAY_MIN_MAX(, Loser, Loser, Loser) \
  __CARAWAY_MIN_MAX(, Winner, Winner, Winner) \
  __CARAWAY_MIN_MAX(, Winner, Loser, Winner) \
  __CARAWAY_MIN_MAX(, Winner, Winner, Loser)
namespace __caraway {
using __u64 = unsigned long long;
using __s64 = long long;
using __ulong = unsigned long;
}  // namespace __caraway
__CARAWAY_MIXED_MIN_MAX(int, unsigned)
__CARAWAY_MIXED_MIN_MAX(long, __caraway::__ulong)
__CARAWAY_MIXED_MIN_MAX(__caraway::__s64, __caraway::__u64)
__CARAWAY_MIXED_MIN_MAX(float, double)
__CARAWAY_MIN_MAX(u, unsigned, unsigned, unsigned)
__CARAWAY_MIN_MAX(ll, __caraway::__s64, __caraway::__s64, __caraway::__s64)
__CARAWAY_MIN_MAX(ull, __caraway::__u64, __caraway::__u64, __caraway::__u64)
