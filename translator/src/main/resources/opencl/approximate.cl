// PTX's approximate instructions. On CPUs they are polynomials without branches or calls, which
// the compiler can vectorise across threads.

// A step of a polynomial, fused only where that is sure to be fast.
#if CPU && !NO_FMA || INLINE_PTX
inline float f32_mad(float a, float b, float c) { return fma(a, b, c); }
#else
inline float f32_mad(float a, float b, float c) { return a * b + c; }
#endif

// x * 2^n for n from -252 to 254.
inline float f32_scale(float x, int n) {
  int first = n >> 1;
  return x * as_float((first + 127) << 23) * as_float((n - first + 127) << 23);
}

// Adding this rounds a small float to an integer, which is then in the sum's low bits.
#define F32_ROUNDER 0x1.8p23f

// The sine of a fraction of a turn, for fractions up to a quarter.
inline float f32_sine_of_turns(float t) {
  float z = t * t;
  float p = f32_mad(39.759827f, z, -76.58117f);
  p = f32_mad(p, z, 81.60248f);
  p = f32_mad(p, z, -41.341682f);
  p = f32_mad(p, z, 6.2831855f);
  return p * t;
}

// The angle in turns, less the nearest integer.
inline float f32_turns(float x) {
  float t = f32_mad(x, 0x1.b9391p-28f, f32_mad(x, 0x1.45f306p-3f, -rint(x * 0x1.45f306p-3f)));
  return t - rint(t);
}

inline float f32_sin_approx(float x) {
  float t = f32_turns(x);
  return f32_sine_of_turns(fabs(t) > 0.25f ? copysign(0.5f, t) - t : t);
}

inline float f32_cos_approx(float x) { return f32_sine_of_turns(0.25f - fabs(f32_turns(x))); }

#if CPU
inline float f32_ex2_approx(float x) {
  x = x < -160 ? -160 : x;
  x = x > 160 ? 160 : x;
  float sum = x + F32_ROUNDER;
  float f = x - (sum - F32_ROUNDER);
  float p = f32_mad(0.00015453163f, f, 0.0013390863f);
  p = f32_mad(p, f, 0.009618083f);
  p = f32_mad(p, f, 0.05550357f);
  p = f32_mad(p, f, 0.2402265f);
  p = f32_mad(p, f, 0.6931472f);
  return f32_scale(f32_mad(p, f, 1), (short)as_int(sum));
}

// Splits a positive number into 2^exponent * (1 + result), where the result is within 1/3 of 0.
inline float f32_log_argument(float x, float *exponent) {
  bool tiny = x < 0x1p-126f;
  uint bits = as_uint(tiny ? x * 0x1p24f : x);
  int e = as_int(bits - 0x3f2aaaabu) >> 23;
  *exponent = (float)(e - (tiny ? 24 : 0));
  return as_float(bits - ((uint)e << 23)) - 1;
}

// log(1 + f) - f.
inline float f32_log_tail(float f) {
  float p = f32_mad(0.11330617f, f, -0.124222f);
  p = f32_mad(p, f, 0.10915655f);
  p = f32_mad(p, f, -0.12288722f);
  p = f32_mad(p, f, 0.14291868f);
  p = f32_mad(p, f, -0.16673316f);
  p = f32_mad(p, f, 0.19999948f);
  p = f32_mad(p, f, -0.24999945f);
  p = f32_mad(p, f, 0.33333334f);
  return f32_mad(p, f, -0.5f) * (f * f);
}

inline float f32_log_result(float x, float result) {
  return x > 0 && x < INFINITY ? result : x == 0 ? -INFINITY : x < 0 ? F32_NAN : x;
}

inline float f32_lg2_approx(float x) {
  float e, f = f32_log_argument(x, &e);
  return f32_log_result(x, f32_mad(f + f32_log_tail(f), M_LOG2E_F, e));
}

inline float f32_rsqrt_approx(float x) { return 1 / sqrt(x); }

inline float f32_tanh(float x) {
  float z = x * x;
  float p = f32_mad(-0.0062691197f, z, 0.02111096f);
  p = f32_mad(p, z, -0.05387395f);
  p = f32_mad(p, z, 0.13332915f);
  p = f32_mad(p, z, -0.3333333f);
  float far = 1 - 2 / (f32_ex2_approx(fabs(x) * (2 * M_LOG2E_F)) + 1);
  return copysign(z < 0.36f ? f32_mad(p * z, x, x) : far, x);
}
#else
// Some drivers flush a subnormal result.
inline float f32_ex2_approx(float x) {
  bool tiny = x < -126;
  return exp2(tiny ? x + 24 : x) * (tiny ? 0x1p-24f : 1);
}

inline float f32_lg2_approx(float x) { return log2(x); }
inline float f32_rsqrt_approx(float x) { return rsqrt(x); }
inline float f32_tanh(float x) { return tanh(x); }
#endif

// For a result that is about to be flushed.
#if CPU
inline float f32_ex2_coarse(float x) { return f32_ex2_approx(x); }
#else
inline float f32_ex2_coarse(float x) { return exp2(x); }
#endif

inline float f32_rcp_approx(float x) { return 1 / x; }
inline float f32_sqrt_approx(float x) { return sqrt(x); }
inline float f32_div_full(float a, float b) { return a / b; }

// The reciprocal of a divisor past 2^126 is flushed to zero.
inline float f32_div_approx(float a, float b) {
  return a / (fabs(b) > 0x1p126f ? b * INFINITY : b);
}

// These two read and write only the upper word of a double, and flush subnormals.
inline float f64_upper_significand(f64 x) {
  return as_float(0x3f800000u | ((uint)(f64_bits(x) >> 29) & 0x7ffff8));
}

inline ulong f64_from_upper(float x, int scale) {
  int upper = (int)((as_uint(x) + 4) >> 3) + (896 + scale) * 0x100000;
  return upper < 0x100000 ? 0 : (ulong)upper << 32;
}

f64 f64_rcp_approx(f64 x) {
  int e = (int)(f64_magnitude(x) >> 52);
  ulong magnitude = e ? f64_from_upper(1 / f64_upper_significand(x), 1023 - e) : F64_INFINITY;
  return f64_is_nan(x) ? f64_of(0x7ffffffful << 32) : f64_signed(f64_is_negative(x), magnitude);
}

f64 f64_rsqrt_approx(f64 x) {
  int e = (int)(f64_magnitude(x) >> 52) - 1023;
  if (e == -1023) return f64_signed(f64_is_negative(x), F64_INFINITY);
  if (e == 1024 || f64_is_negative(x)) {
    return f64_of(f64_bits(x) == F64_INFINITY ? 0 : 0x7ffffffful << 32);
  }
  return f64_of(f64_from_upper(rsqrt(f64_upper_significand(x) * (e & 1 ? 2 : 1)), -(e >> 1)));
}

inline f64 f64_rsqrt(f64 x) {
#if FP64
  return rsqrt(x);
#elif FLOAT_DOUBLES
  return f64_from_f32(rsqrt(f64_narrow(x)));
#else
  return x > F64_SIGN ? F64_NAN : f64_result(x, wide_inverse(wide_sqrt(f64_widen(x))));
#endif
}
