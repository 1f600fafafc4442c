// kernels: all_types
// Every function of <cmath>, with and without std::, for each kind of argument.
#include <cmath>

#define BOTH(...) *out++ = ::__VA_ARGS__, *out++ = std::__VA_ARGS__

template <class A, class B> __device__ void call(double*& out, A a, B b, int* n) {
  BOTH(abs(a)), BOTH(acos(a)), BOTH(acosh(a)), BOTH(asin(a)), BOTH(asinh(a));
  BOTH(atan(a)), BOTH(atanh(a)), BOTH(cbrt(a)), BOTH(ceil(a)), BOTH(cos(a));
  BOTH(cosh(a)), BOTH(erf(a)), BOTH(erfc(a)), BOTH(exp(a)), BOTH(exp2(a));
  BOTH(expm1(a)), BOTH(fabs(a)), BOTH(floor(a)), BOTH(fpclassify(a)), BOTH(ilogb(a));
  BOTH(isfinite(a)), BOTH(isinf(a)), BOTH(isnan(a)), BOTH(isnormal(a)), BOTH(lgamma(a));
  BOTH(llrint(a)), BOTH(llround(a)), BOTH(log(a)), BOTH(log10(a)), BOTH(log1p(a));
  BOTH(log2(a)), BOTH(logb(a)), BOTH(lrint(a)), BOTH(lround(a)), BOTH(nearbyint(a));
  BOTH(rint(a)), BOTH(round(a)), BOTH(signbit(a)), BOTH(sin(a)), BOTH(sinh(a));
  BOTH(sqrt(a)), BOTH(tan(a)), BOTH(tanh(a)), BOTH(tgamma(a)), BOTH(trunc(a));
  BOTH(atan2(a, b)), BOTH(copysign(a, b)), BOTH(fdim(a, b));
  BOTH(fmax(a, b)), BOTH(fmin(a, b)), BOTH(fmod(a, b));
  BOTH(hypot(a, b)), BOTH(isgreater(a, b)), BOTH(isgreaterequal(a, b));
  BOTH(isless(a, b)), BOTH(islessequal(a, b)), BOTH(islessgreater(a, b));
  BOTH(isunordered(a, b)), BOTH(nextafter(a, b)), BOTH(pow(a, b));
  BOTH(remainder(a, b));
  BOTH(fma(a, b, a)), BOTH(frexp(a, n)), BOTH(remquo(a, b, n));
  BOTH(ldexp(a, *n)), BOTH(scalbn(a, *n)), BOTH(scalbln(a, long(*n)));
}

__global__ void all_types(double* out, float f, double d, int* n) {
  call(out, f, -f, n), call(out, d, -d, n), call(out, *n, n[1], n), call(out, f, d, n),
      call(out, f, *n, n);
  BOTH(modf(f, &f)), BOTH(modf(d, &d)), BOTH(nan("")), BOTH(nanf(""));
}
