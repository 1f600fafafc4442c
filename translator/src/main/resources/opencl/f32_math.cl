// The math functions on floats that are not simply OpenCL's. Polynomials are Chebyshev fits.

#define LN2_HEAD 0x1.62e4p-1f
#define LN2_TAIL 0x1.7f7d1cp-20f

// exp(r) - 1, for r within log(2) / 2 of 0.
inline float f32_expm1_reduced(float r) {
  float p = f32_mad(0.0013926919f, r, 0.008363767f);
  p = f32_mad(p, r, 0.04166655f);
  p = f32_mad(p, r, 0.16666573f);
  p = f32_mad(p, r, 0.5f);
  return f32_mad(p, r * r, r);
}

inline float f32_exp_polynomial(float x) {
  x = x < -110 ? -110 : x;
  x = x > 110 ? 110 : x;
  float sum = f32_mad(x, M_LOG2E_F, F32_ROUNDER), n = sum - F32_ROUNDER;
  float r = f32_mad(n, -LN2_TAIL, f32_mad(n, -LN2_HEAD, x));
  return f32_scale(f32_expm1_reduced(r) + 1, (short)as_int(sum));
}

#if INLINE_PTX
// NVIDIA's OpenCL has CUDA's functions.
inline float f32_exp(float x) { return exp(x); }
inline float f32_tgamma(float x) { return tgamma(x); }

// For a divisor of moderate size, with no branch: one correction leaves little over half a unit.
inline float f32_moderate_div(float a, float b) {
  float inverse;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(b));
  float quotient = a * inverse;
  return fma(fma(-quotient, b, a), inverse, quotient);
}
#else
// Other drivers' versions of these err by more than CUDA's do, or lose subnormal results.
inline float f32_exp(float x) { return f32_exp_polynomial(x); }
inline float f32_moderate_div(float a, float b) { return f32_div(a, b); }

float f32_tgamma(float x) {
  bool pole;
  wide gamma = wide_gamma(f32_widen(x), &pole);
  return pole || x != x ? F32_NAN : f32_from_wide(gamma, ROUND_NEAREST);
}
#endif

#if CPU
// As with the approximate instructions, no branch or call keeps this from being vectorised.
inline float f32_log(float x) {
  float e, f = f32_log_argument(x, &e);
  return f32_log_result(x, f32_mad(e, LN2_HEAD, f + f32_mad(e, LN2_TAIL, f32_log_tail(f))));
}
#else
inline float f32_log(float x) { return log(x); }
#endif

#if CPU && FP64 && !NO_FMA
// These take the place of OpenCL's, which are calls. A double's spare digits keep them short.
INLINED float f32_acos(float x) { return f64_acos(x); }
INLINED float f32_acosh(float x) { return f64_acosh(x); }
INLINED float f32_asin(float x) { return f64_asin(x); }
INLINED float f32_asinh(float x) { return f64_asinh(x); }
INLINED float f32_atan(float x) { return f64_atan(x); }
INLINED float f32_atanh(float x) { return f64_atanh(x); }
INLINED float f32_cbrt(float x) { return f64_cbrt(x); }
INLINED float f32_cosh(float x) { return f64_cosh(x); }
INLINED float f32_cospi(float x) { return f64_cospi(x); }
INLINED float f32_erf(float x) { return f64_erf(x); }
INLINED float f32_exp10(float x) { return f64_exp10(x); }
INLINED float f32_expm1(float x) { return f64_expm1(x); }
INLINED float f32_log1p(float x) { return f64_log1p(x); }
INLINED float f32_sinh(float x) { return f64_sinh(x); }
INLINED float f32_sinpi(float x) { return f64_sinpi(x); }
INLINED float f32_atan2(float y, float x) { return f64_atan2(y, x); }

INLINED float f32_hypot(float x, float y) {
  float root = sqrt(fma((double)x, (double)x, (double)y * y));
  return fabs(x) == INFINITY || fabs(y) == INFINITY ? INFINITY : root;
}

// sin(pi t) / t in t^2, for t a little past 1/2.
__constant double SHORT_SINE_TERMS[] = {
    -0x1.cadca44d43ac0p-8, 0x1.5003b2c344105p-4, -0x1.32d0c50d1e681p-1, 0x1.466bbe4310b1cp+1,
    -0x1.4abbce4a18470p+2, 0x1.921fb5441448fp+1};

// The sine of x radians plus some half turns, for x from 0 up. A large float is so even that the
// leading bits of 1 / pi only add whole turns, so they are left out.
INLINED double f32_sine(float x, double more) {
  pair factor = pair_of(0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56);
  factor = pair_chosen(x < 0x1p48f, factor, pair_of(0x1.6e4e441529fc2p-25, 0x1.d5f47d4d37703p-79));
  factor = pair_chosen(x < 0x1p72f, factor, pair_of(0x1.529fc2757d1f5p-53, 0x1.a6ee06db14acdp-108));
  factor = pair_chosen(x < 0x1p96f, factor, pair_of(0x1.3abe8fa9a6ee0p-76, 0x1.b6c52b3278872p-130));
  factor = pair_chosen(x < 0x1p120f, factor, pair_of(0x1.f534ddc0db629p-97, 0x1.664f10e4107f9p-151));
  double sum = fma((double)x, factor.head, more) + F64_ROUNDER;
  double t = fma((double)x, factor.tail, fma((double)x, factor.head, F64_ROUNDER - sum + more));
  return f64_flipped(t * F64_SERIES(t * t, SHORT_SINE_TERMS), as_ulong(sum) << 63);
}

INLINED float f32_sin(float x) { return f64_flipped(f32_sine(fabs(x), 0), as_ulong((double)x)); }
INLINED float f32_cos(float x) { return f32_sine(fabs(x), 0.5); }

INLINED float f32_tan(float x) {
  return f64_flipped(f32_sine(fabs(x), 0) / f32_sine(fabs(x), 0.5), as_ulong((double)x));
}

// 2 atanh(s) / (s log(2)) in s^2.
__constant double SHORT_LOG_TERMS[] = {
    0x1.5ce7947f51e15p-2, 0x1.a58d941335084p-2, 0x1.27777fcdf5ce6p-1, 0x1.ec709d12f77aep-1,
    0x1.71547652bedcdp+1};

INLINED double f32_long_log2(float x) {
  double n, s = pair_log_argument(x, &n).head;
  return x < 0 ? F64_NAN : f64_base_log(x, fma(s, F64_SERIES(s * s, SHORT_LOG_TERMS), n));
}

INLINED float f32_log2(float x) { return f32_long_log2(x); }
INLINED float f32_log10(float x) { return f32_long_log2(x) * (M_LN2 / M_LN10); }

// 2^r, for r within 1/2 of 0.
__constant double SHORT_EXP_TERMS[] = {
    0x1.446c7dbc66a44p-13, 0x1.5f48c72938f34p-10, 0x1.3b29d8b558b88p-7, 0x1.c6aecc557b143p-5,
    0x1.ebfbe0aa0c6b7p-3, 0x1.62e430d045900p-1, 0x1.ffffffffa70bbp-1};

INLINED float f32_pow(float x, float y) {
  double power = f64_within(y * f32_long_log2(fabs(x)), 200), n = f64_nearest(power, 1);
  return f64_pow_result(x, y, F64_SERIES(power - n, SHORT_EXP_TERMS) * f64_two_to(n));
}
#endif

// Correctly rounded: no float's reciprocal root is near enough to a tie to need more bits.
float f32_rsqrt(float x) {
  if (x != x || as_uint(x) > F32_SIGN) return F32_NAN;
  return f32_from_wide(wide_inverse(wide_sqrt(f32_widen(x))), ROUND_NEAREST);
}

// One of Newton's steps, with an exact residual.
float f32_rcbrt(float x) {
  float r = 1 / cbrt(x);
  float product = x * r, error = f32_fma(x, r, -product);
  float square = product * r;
  error = f32_fma(error, r, f32_fma(product, r, -square));
  float residual = f32_fma(-error, r, f32_fma(-square, r, 1));
  return f32_is_ordinary(x) ? f32_fma(residual * r, 1 / 3.0f, r) : r;
}

float f32_powi(float x, uint n) {
  float power = 1;
  for (uint rest = s32_magnitude(n); rest; rest >>= 1, x *= x) {
    if (rest & 1) power *= x;
  }
  return (int)n < 0 ? f32_div(1, power) : power;
}

// A power of two that brings a magnitude toward 1, so far that its square is a normal number.
inline float f32_unit_scale(float x) {
  return as_float((254 - clamp(as_int(x) >> 23, 27, 227)) << 23);
}

float f32_ldexp(float x, uint n) {
  wide scaled = wide_scale(f32_widen(x), clamp((int)n, -400, 400));
  return x != x ? x : f32_from_wide(scaled, ROUND_NEAREST);
}

// The exponent that frexp gives.
inline uint f32_exponent(float x) { return f32_is_ordinary(x) ? f32_widen(x).e + 1 : 0; }

inline uint f32_ilogb(float x) {
  return f32_is_ordinary(x) ? f32_widen(x).e : F32_SIGN - (f32_magnitude(x) == F32_INFINITY);
}

// The sign and last three bits of the quotient that goes with the remainder.
uint f32_quotient(float x, float y) {
  if (!f32_is_ordinary(x) || !f32_is_ordinary(y)) return 0;
  uint quotient;
  wide_remainder(f32_widen(x), f32_widen(y), true, &quotient);
  return (as_int(x) ^ as_int(y)) < 0 ? -(quotient & 7) : quotient & 7;
}

// (x + 1/2) erfcx(x) for x from 0 to 2^30, as a polynomial in (x - 2) / (x + 2).
inline float f32_erfcx_flattened(float x) {
  float t = f32_mad(f32_moderate_div(x, x + 2), 2, -1);
  float p = f32_mad(3.4037574e-05f, t, 8.042017e-05f);
  p = f32_mad(p, t, -0.0001854642f);
  p = f32_mad(p, t, -0.0006979025f);
  p = f32_mad(p, t, 0.0006152516f);
  p = f32_mad(p, t, 0.0043446263f);
  p = f32_mad(p, t, -0.0040123696f);
  p = f32_mad(p, t, -0.027105998f);
  p = f32_mad(p, t, 0.08202525f);
  p = f32_mad(p, t, -0.083015546f);
  p = f32_mad(p, t, -0.04638191f);
  return f32_mad(p, t, 0.6384892f);
}

inline float f32_erfcx_moderate(float x) { return f32_moderate_div(f32_erfcx_flattened(x), x + 0.5f); }

// factor * exp(-rate * x^2), where rate is a power of two and the exponent is from -128 to 0. The
// error of the square is put back, since the exponential would magnify it.
inline float f32_bell(float factor, float rate, float x) {
  float square = rate * x * x, error = f32_fma(rate * x, x, -square);
  // The sum's low bits are the exponent field of 2^(n + 64), so that a subnormal rounds only once.
  float rounder = F32_ROUNDER + 127 + 64, sum = f32_mad(square, -M_LOG2E_F, rounder), n = sum - rounder;
  float r = f32_mad(n, -LN2_HEAD, -square) - f32_mad(n, LN2_TAIL, error);
  return f32_mad(factor, f32_expm1_reduced(r), factor) * as_float(as_uint(sum) << 23) * 0x1p-64f;
}

inline float f32_erfc(float x) {
  float size = fabs(x) > 10.5f ? 10.5f : fabs(x);
  float tail = f32_bell(f32_erfcx_moderate(size), 1, size);
  return x < 0 ? 2 - tail : tail;
}

float f32_erfcx(float x) {
  float positive = f32_div(f32_erfcx_flattened(fmin(fabs(x), 0x1p30f)), fabs(x) + 0.5f);
  float size = fmin(fabs(x), 16.0f), square = size * size;
  float twice = f32_mad(2, f32_fma(size, size, -square), 2) * f32_exp_polynomial(square);
  return x < 0 ? twice - positive : positive;
}

inline float f32_normcdf(float x) {
  float size = fabs(x) > 15 ? 15 : fabs(x);
  float tail = f32_bell(0.5f * f32_erfcx_moderate(size * M_SQRT1_2_F), 0.5f, size);
  return x < 0 ? tail : 1 - tail;
}

// erfinv(x) / x in w - 2.5, where w = -log(1 - x^2) is up to 5.
inline float f32_inverse_error_middle(float t) {
  float p = f32_mad(4.6719323e-10f, t, -8.73901e-09f);
  p = f32_mad(p, t, 1.5984305e-08f);
  p = f32_mad(p, t, 4.654174e-07f);
  p = f32_mad(p, t, -3.4234142e-06f);
  p = f32_mad(p, t, -4.959692e-06f);
  p = f32_mad(p, t, 0.00021825773f);
  p = f32_mad(p, t, -0.0012527485f);
  p = f32_mad(p, t, -0.00417732f);
  p = f32_mad(p, t, 0.2466403f);
  p = f32_mad(p, t, 1.5014093f);
  return p;
}

// erfinv(x) / (x sqrt(w)) in 1 / sqrt(w) - 1/4, for the rest.
inline float f32_inverse_error_tail(float t) {
  float p = f32_mad(-190020.52f, t, 46977.7f);
  p = f32_mad(p, t, 19127.633f);
  p = f32_mad(p, t, -3863.7893f);
  p = f32_mad(p, t, -1105.8264f);
  p = f32_mad(p, t, 90.29254f);
  p = f32_mad(p, t, 39.71789f);
  p = f32_mad(p, t, 5.631983f);
  p = f32_mad(p, t, -0.58431685f);
  p = f32_mad(p, t, 0.56679535f);
  p = f32_mad(p, t, 0.0806562f);
  p = f32_mad(p, t, -0.1981891f);
  p = f32_mad(p, t, 0.9599459f);
  return p;
}

// erfinv(x), given also 1 - |x| with all its digits.
inline float f32_inverse_error(float x, float complement) {
  float w = -f32_log(complement * (2 - complement));
  if (w < 5) return x * f32_inverse_error_middle(w - 2.5f);
  float root = f32_sqrt(w);
  return x * root * f32_inverse_error_tail(1 / root - 0.25f);
}

float f32_erfinv(float x) { return f32_inverse_error(x, 1 - fabs(x)); }
float f32_erfcinv(float y) { return f32_inverse_error(1 - y, y < 1 ? y : 2 - y); }
float f32_normcdfinv(float p) { return 0 - M_SQRT2_F * f32_erfcinv(2 * p); }
