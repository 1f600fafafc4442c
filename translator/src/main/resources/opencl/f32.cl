// Floats in every rounding mode, with NVIDIA's special cases.

#define F32_SIGN 0x80000000u
#define F32_INFINITY 0x7f800000u
#define F32_NAN as_float(0x7fffffffu)

inline uint f32_magnitude(float x) { return as_uint(x) & ~F32_SIGN; }

// Neither zero, infinite nor NaN.
inline bool f32_is_ordinary(float x) { return f32_magnitude(x) - 1 < F32_INFINITY - 1; }

// 1 for an ordinary number, with its sign. Arithmetic on these settles IEEE's special cases,
// even on a device that flushes subnormals.
inline float f32_class(float x) { return f32_is_ordinary(x) ? copysign(1.0f, x) : x; }

inline float f32_flush(float x) {
  uint bits = as_uint(x);
  return as_float(bits & F32_INFINITY ? bits : bits & F32_SIGN);
}

inline float f32_saturate(float x) {
  float positive = x > 0 ? x : 0;
  return positive < 1 ? positive : 1;
}

// A NaN loses to a number. Of two zeros, these may give either.
#if CPU
inline float f32_min_loose(float a, float b) { return b < a || a != a ? b : a; }
inline float f32_max_loose(float a, float b) { return b > a || a != a ? b : a; }
#else
inline float f32_min_loose(float a, float b) { return fmin(a, b); }
inline float f32_max_loose(float a, float b) { return fmax(a, b); }
#endif

// Here -0 is less than +0.
inline float f32_min(float a, float b) {
  float chosen = f32_min_loose(a, b);
  return a == b ? as_float(as_uint(a) | as_uint(b)) : chosen;
}

inline float f32_max(float a, float b) {
  float chosen = f32_max_loose(a, b);
  return a == b ? as_float(as_uint(a) & as_uint(b)) : chosen;
}

// The significand is from 2^23 to 2^24, or 0, and the number is that times 2^(exponent - 23).
inline uint f32_significand(float x, int *exponent) {
  uint magnitude = f32_magnitude(x);
  uint zeros = max(clz(magnitude), 8u) - 8;
  *exponent = (int)max(magnitude >> 23, 1u) - 127 - (int)zeros;
  return magnitude ? (magnitude << zeros & 0x7fffff) | 0x800000 : 0;
}

// Rounds m * 2^(e - 30), where m is from 2^30 to 2^31.
inline float f32_pack(bool negative, uint m, int e, uint mode) {
  uint count = 7 + max(-126 - e, 0);
  uint bits = (clamp(e + 126, 0, 254) << 23) +
              u32_round_off(count > 31 ? 1 : m, min(count, 31u), negative, mode);
  return as_float((uint)negative << 31 |
                  min(bits, F32_INFINITY - !overflows_to_infinity(negative, mode)));
}

inline float f32_from_wide(wide x, uint mode) {
  return x.m ? f32_pack(x.negative, (uint)u64_shift_sticky(x.m, 33), x.e, mode)
             : as_float((uint)x.negative << 31);
}

// Rounds a number, given a float next to it and how the number compares with that float.
inline float f32_adjust(float near, bool above, bool below, uint mode) {
  bool negative = as_int(near) < 0;
  uint inexact = above | below;
  uint chopped = as_uint(near) - (negative ? above : below);
  if (mode == ROUND_ODD) return as_float(chopped | inexact);
  return as_float(chopped + (rounds_outward(negative, mode) ? inexact : 0));
}

#if FP64
inline float f32_from_double(double x, uint mode) {
  float near = (float)x;
  return mode == ROUND_NEAREST ? near : f32_adjust(near, x > near, x < near, mode);
}

// A double holds the product exactly, and the sum is rounded to odd by its exact error.
inline float f32_fma_rounded(float a, float b, float c, uint mode) {
  double product = (double)a * b;
  double sum = product + c;
  double part = sum - product;
  double error = (product - (sum - part)) + (c - part);
  ulong inexact = error < 0 || error > 0;
  ulong chopped = as_ulong(sum) - (inexact & (as_ulong(sum) ^ as_ulong(error)) >> 63);
  if (mode == ROUND_DOWN && sum == 0) {
    return as_float(((as_uint(a) ^ as_uint(b)) | as_uint(c)) & F32_SIGN);
  }
  return f32_from_double(as_double(chopped | inexact), mode);
}
#else
float f32_fma_rounded(float a, float b, float c, uint mode) {
  int ea, eb, ec;
  ulong product = (ulong)f32_significand(a, &ea) * f32_significand(b, &eb) << 14;
  ulong addend = (ulong)f32_significand(c, &ec) << 37;
  int ep = product ? ea + eb : -400;
  ec = addend ? ec : -400;
  int e = max(ep, ec);
  product = u64_shift_sticky(product, e - ep);
  addend = u64_shift_sticky(addend, e - ec);
  bool minus = (as_int(a) ^ as_int(b)) < 0;
  bool opposed = minus != as_int(c) < 0;
  ulong sum = opposed ? product - addend : product + addend;
  bool negative = opposed && !sum ? mode == ROUND_DOWN : minus != sum >> 63;
  float result = f32_from_wide(wide_of(negative, s64_magnitude(sum), e + 3), mode);
  bool finite = max(max(f32_magnitude(a), f32_magnitude(b)), f32_magnitude(c)) < F32_INFINITY;
  return finite ? result : f32_class(a) * f32_class(b) + c;
}
#endif

#if NO_FMA
float f32_fma(float a, float b, float c) { return f32_fma_rounded(a, b, c, ROUND_NEAREST); }
#else
inline float f32_fma(float a, float b, float c) { return fma(a, b, c); }
#endif

// For a product of at most half the addend, which cannot underflow. The sum is then so near the
// addend that their difference is exact, and gives the error's sign.
inline float f32_fma_onto_larger(float a, float b, float c, uint mode) {
#if NO_FMA
  return f32_fma_rounded(a, b, c, mode);
#else
  float near = fma(a, b, c), error = fma(a, b, c - near);
  return f32_adjust(near, error > 0, error < 0, mode);
#endif
}

inline float f32_add_rounded(float a, float b, uint mode) { return f32_fma_rounded(a, 1, b, mode); }

// Adds the zero that leaves the sign of a zero product alone.
inline float f32_mul_rounded(float a, float b, uint mode) {
  return f32_fma_rounded(a, b, as_float(mode == ROUND_DOWN ? 0 : F32_SIGN), mode);
}

// The device's own quotient, good to a few units, is corrected by the exact remainder.
float f32_div_rounded(float a, float b, uint mode) {
  if (!f32_is_ordinary(a) || !f32_is_ordinary(b)) return f32_class(a) / f32_class(b);
  int ea, eb;
  uint ma = f32_significand(a, &ea), mb = f32_significand(b, &eb);
  uint smaller = ma < mb;
  ma <<= smaller;
  float inverse = 1 / (float)mb;
  uint q = (uint)((float)ma * inverse * 0x1p24f);
  q += (int)((float)as_int((ma << 24) - q * mb) * inverse + 63.5f) - 64;
  uint rest = (ma << 24) - q * mb;
  uint more = rest >= mb;
  rest -= more ? mb : 0;
  return f32_pack((as_int(a) ^ as_int(b)) < 0, (q + more) << 6 | (rest != 0),
                  ea - eb - (int)smaller, mode);
}

float f32_sqrt_rounded(float x, uint mode) {
  if (as_uint(x) - 1 >= F32_INFINITY - 1) return as_uint(x) > F32_SIGN ? F32_NAN : x;
  int e;
  uint m = f32_significand(x, &e);
  m <<= e & 1;
  float root = sqrt((float)m * 0x1p25f);
  uint q = (uint)root;
  q += (int)((float)as_int((m << 25) - q * q) * 0.5f / root + 63.5f) - 64;
  uint rest = (m << 25) - q * q;
  uint more = rest > 2 * q;
  rest -= more ? 2 * q + 1 : 0;
  return f32_pack(false, (q + more) << 6 | (rest != 0), e >> 1, mode);
}

#if ROUNDED_DIVIDE_SQRT
inline float f32_div(float a, float b) { return a / b; }
inline float f32_sqrt(float x) { return sqrt(x); }
#else
#if NO_FMA || SLOW_FMA
inline float f32_div(float a, float b) { return f32_div_rounded(a, b, ROUND_NEAREST); }
inline float f32_sqrt(float x) { return f32_sqrt_rounded(x, ROUND_NEAREST); }
#else
// From 2^-60 to 2^60 in size, where neither a quotient nor a remainder leaves the normal range.
inline bool f32_is_moderate(float x) { return (as_uint(x) << 1) - 0x43000000u < 0x78000000u; }

// Newton's steps from the device's estimate, with remainders that fma makes exact. They leave less
// error than lies between any quotient and a tie, unless the divisor is just below a power of two.
inline float f32_div(float a, float b) {
  if (!(f32_is_moderate(a) & f32_is_moderate(b) & (~as_uint(b) & 0x7fff80u) != 0)) {
    return f32_div_rounded(a, b, ROUND_NEAREST);
  }
  float inverse = 1 / b;
  inverse = fma(fma(-b, inverse, 1), inverse, inverse);
  float q = a * inverse;
  q = fma(fma(-b, q, a), inverse, q);
  return fma(fma(-b, q, a), inverse, q);
}

// The same for a root, which this rounds rightly from any estimate within 16 units.
inline float f32_sqrt(float x) {
  if (as_uint(x) - 0x21800000u >= 0x3c000000u) return f32_sqrt_rounded(x, ROUND_NEAREST);
  float estimate = rsqrt(x), root = x * estimate, slope = 0.5f * estimate;
  float error = fma(-root, slope, 0.5f);
  root = fma(root, error, root);
  return fma(fma(-root, root, x), fma(slope, error, slope), root);
}
#endif
#endif

inline float f32_integral(float x, uint mode) {
  return mode == ROUND_NEAREST ? rint(x)
         : mode == ROUND_ZERO  ? trunc(x)
         : mode == ROUND_DOWN  ? floor(x)
                               : ceil(x);
}

// Conversions to integers round toward zero and saturate.
inline uint f32_to_s32(float x) {
  int inside = (int)(fabs(x) < 0x1p31f ? x : 0);
  return x >= 0x1p31f ? 0x7fffffff : x <= -0x1p31f ? F32_SIGN : inside;
}

inline uint f32_to_u32(float x) {
  uint inside = (uint)(x > 0 && x < 0x1p32f ? x : 0);
  return x >= 0x1p32f ? ~0u : inside;
}

inline ulong f32_to_s64(float x) {
  return fabs(x) < 0x1p63f ? (ulong)(long)x : (1ul << 63) - (x > 0);
}

inline ulong f32_to_u64(float x) {
  return x != x ? 1ul << 63 : x >= 0x1p64f ? ~0ul : (ulong)(x > 0 ? x : 0);
}

inline float f32_from_u64(ulong x, uint mode) {
#if CPU
  if (mode == ROUND_NEAREST) return (float)x;
#endif
  return f32_from_wide(wide_natural(x), mode);
}

inline float f32_from_s64(ulong x, uint mode) {
#if CPU
  if (mode == ROUND_NEAREST) return (float)(long)x;
#endif
  return f32_from_wide(wide_of(x >> 63, s64_magnitude(x), 63), mode);
}

inline float f32_from_u32(uint x, uint mode) {
  return mode == ROUND_NEAREST ? (float)x : f32_from_u64(x, mode);
}

inline float f32_from_s32(uint x, uint mode) {
  return mode == ROUND_NEAREST ? (float)(int)x : f32_from_wide(wide_int(x), mode);
}

// Ties round away from zero.
inline float f32_to_tf32(float x) {
  return as_float((as_uint(x) + (f32_magnitude(x) < F32_INFINITY ? 0x1000 : 0)) & 0xffffe000u);
}
