// f16 and bf16, held as their bits. Every NaN result is 0x7fff, as NVIDIA's are, except those of the
// functions that end in _raw. They serve where the result only goes into more arithmetic.

inline float f16_to_f32(ushort x) {
#if INLINE_PTX
  float result;
  asm("cvt.f32.f16 %0, %1;" : "=f"(result) : "h"(x));
  return result;
#elif FP16
  return (float)as_half(x);
#elif !CPU && !FLUSHES_HALVES
  // As a union's member, it may be read through another type.
  union { ushort bits; } held = {x};
  return vload_half(0, (const half *)&held);
#else
  uint magnitude = x & 0x7fffu;
  uint normal = (magnitude << 13) + (magnitude >= 0x7c00 ? 0x70000000u : 0x38000000u);
  uint subnormal = as_uint((float)(int)magnitude * 0x1p-24f);
  return as_float((x & 0x8000u) << 16 | (magnitude < 0x400 ? subnormal : normal));
#endif
}

inline ushort f16_settle(ushort x) { return (x & 0x7fff) > 0x7c00 ? 0x7fff : x; }

inline uint f16x2_settle(uint x) {
#if FP16
  return as_uint(select(as_short2(x), (short2)0x7fff, isnan(as_half2(x))));
#else
  // Only a NaN carries into its sign.
  uint nans = ((x & 0x7fff7fff) + 0x03ff03ff) & 0x80008000;
  return (x & ~nans) | (nans - (nans >> 15));
#endif
}

#if FP16
inline ushort f16_nearest_raw(float x) { return as_ushort(convert_half_rte(x)); }
#elif !CPU && !FLUSHES_HALVES
inline ushort f16_nearest_raw(float x) {
  union { ushort bits; } held;
  vstore_half_rte(x, 0, (half *)&held);
  return held.bits;
}
#else
inline ushort f16_nearest_raw(float x) { return f16_from_f32(x, ROUND_NEAREST); }
#endif

inline uint f16x2_nearest_raw(float low, float high) {
  return f16_nearest_raw(low) | (uint)f16_nearest_raw(high) << 16;
}

inline ushort f16_from_f32(float x, uint mode) {
#if FP16 || !CPU && !FLUSHES_HALVES
  if (mode == ROUND_NEAREST) return x == x ? f16_nearest_raw(x) : 0x7fff;
#endif
  uint magnitude = f32_magnitude(x);
  bool negative = as_int(x) < 0;
  int e = magnitude >> 23;
  uint m = (magnitude & 0x7fffff) | (e ? 0x800000 : 0);
  uint bits = (max(e - 113, 0) << 10) + u32_round_off(m, clamp(126 - e, 13, 25), negative, mode);
  bool unbounded = overflows_to_infinity(negative, mode) || magnitude == F32_INFINITY;
  return magnitude > F32_INFINITY ? 0x7fff : (uint)negative << 15 | min(bits, 0x7bffu + unbounded);
}

inline float bf16_to_f32(ushort x) { return as_float((uint)x << 16); }

inline ushort bf16_from_f32(float x, uint mode) {
  uint magnitude = f32_magnitude(x);
  bool negative = as_int(x) < 0;
  uint bits = (uint)negative << 15 | u32_round_off(magnitude, 16, negative, mode);
  return magnitude > F32_INFINITY ? 0x7fff : bits;
}

#if FP16
inline ushort f16_add_raw(ushort a, ushort b) { return as_ushort(as_half(a) + as_half(b)); }
inline ushort f16_mul_raw(ushort a, ushort b) { return as_ushort(as_half(a) * as_half(b)); }
inline uint f16x2_add_raw(uint a, uint b) { return as_uint(as_half2(a) + as_half2(b)); }
inline uint f16x2_mul_raw(uint a, uint b) { return as_uint(as_half2(a) * as_half2(b)); }
#else
// A float has over twice the precision of either format, so rounding twice does no harm.
inline ushort f16_add_raw(ushort a, ushort b) { return f16_nearest_raw(f16_to_f32(a) + f16_to_f32(b)); }
inline ushort f16_mul_raw(ushort a, ushort b) { return f16_nearest_raw(f16_to_f32(a) * f16_to_f32(b)); }
inline uint f16x2_add_raw(uint a, uint b) { return f16_add_raw(a, b) | (uint)f16_add_raw(a >> 16, b >> 16) << 16; }
inline uint f16x2_mul_raw(uint a, uint b) { return f16_mul_raw(a, b) | (uint)f16_mul_raw(a >> 16, b >> 16) << 16; }
#endif

inline ushort f16_add(ushort a, ushort b) { return f16_settle(f16_add_raw(a, b)); }
inline ushort f16_mul(ushort a, ushort b) { return f16_settle(f16_mul_raw(a, b)); }
inline uint f16x2_add(uint a, uint b) { return f16x2_settle(f16x2_add_raw(a, b)); }
inline uint f16x2_mul(uint a, uint b) { return f16x2_settle(f16x2_mul_raw(a, b)); }

inline ushort bf16_add(ushort a, ushort b) {
  return bf16_from_f32(bf16_to_f32(a) + bf16_to_f32(b), ROUND_NEAREST);
}

inline ushort bf16_mul(ushort a, ushort b) {
  return bf16_from_f32(bf16_to_f32(a) * bf16_to_f32(b), ROUND_NEAREST);
}

#if FP16 && FP16_FMA
inline ushort f16_fma_raw(ushort a, ushort b, ushort c) { return as_ushort(fma(as_half(a), as_half(b), as_half(c))); }
inline uint f16x2_fma_raw(uint a, uint b, uint c) { return as_uint(fma(as_half2(a), as_half2(b), as_half2(c))); }
#else
// A float holds the product exactly. Rounding the sum twice does harm only if the first lands on a tie of the second.
// Where it may have, the sum is rounded to odd by its exact error.
inline float f16_sum(ushort a, ushort b, ushort c) {
#if CPU || NO_FMA || SLOW_FMA
  return f16_to_f32(a) * f16_to_f32(b) + f16_to_f32(c);
#else
  return fma(f16_to_f32(a), f16_to_f32(b), f16_to_f32(c));
#endif
}

inline bool f16_may_be_tie(float sum) { return !(as_uint(sum) & 0xfff); }

inline float f16_sum_to_odd(ushort a, ushort b, ushort c, float sum) {
  float product = f16_to_f32(a) * f16_to_f32(b), part = sum - product;
  float error = (product - (sum - part)) + (f16_to_f32(c) - part);
  uint chopped = as_uint(sum) - ((as_uint(sum) ^ as_uint(error)) >> 31);
  return fabs(error) > 0 ? as_float(chopped | 1) : sum;
}

inline ushort f16_fma_raw(ushort a, ushort b, ushort c) {
  float sum = f16_sum(a, b, c);
  if (f16_may_be_tie(sum)) sum = f16_sum_to_odd(a, b, c, sum);
  return f16_nearest_raw(sum);
}

inline uint f16x2_fma_raw(uint a, uint b, uint c) {
  float low = f16_sum(a, b, c), high = f16_sum(a >> 16, b >> 16, c >> 16);
  if (f16_may_be_tie(low) | f16_may_be_tie(high)) {
    low = f16_sum_to_odd(a, b, c, low);
    high = f16_sum_to_odd(a >> 16, b >> 16, c >> 16, high);
  }
  return f16x2_nearest_raw(low, high);
}
#endif

inline ushort f16_fma(ushort a, ushort b, ushort c) { return f16_settle(f16_fma_raw(a, b, c)); }
inline uint f16x2_fma(uint a, uint b, uint c) { return f16x2_settle(f16x2_fma_raw(a, b, c)); }

// Two terms of a matrix product. Each product is exact, so fusing changes nothing.
inline float f16x2_dot(uint a, uint b, float sum) {
#if NO_FMA || SLOW_FMA
  return sum + f16_to_f32(a) * f16_to_f32(b) + f16_to_f32(a >> 16) * f16_to_f32(b >> 16);
#else
  return fma(f16_to_f32(a >> 16), f16_to_f32(b >> 16), fma(f16_to_f32(a), f16_to_f32(b), sum));
#endif
}

inline ushort bf16_fma(ushort a, ushort b, ushort c) {
#if FP32_SUBNORMALS && !NO_FMA && !SLOW_FMA
  float sum = fma(bf16_to_f32(a), bf16_to_f32(b), bf16_to_f32(c));
  if ((as_uint(sum) & 0xffff) != 0x8000) return bf16_from_f32(sum, ROUND_NEAREST);
#endif
  float odd = f32_fma_rounded(bf16_to_f32(a), bf16_to_f32(b), bf16_to_f32(c), ROUND_ODD);
  return bf16_from_f32(odd, ROUND_NEAREST);
}

inline ushort f16_flush(ushort x) { return x & 0x7c00 ? x : x & 0x8000; }
inline ushort bf16_flush(ushort x) { return x & 0x7f80 ? x : x & 0x8000; }

// As integers, the NaNs and negative numbers all lie past infinity.
inline ushort f16_saturate(ushort x) { return x > 0x7c00 ? 0 : x > 0x3c00 ? 0x3c00 : x; }
inline ushort bf16_saturate(ushort x) { return x > 0x7f80 ? 0 : x > 0x3f80 ? 0x3f80 : x; }

inline ushort f16_relu(ushort x) { return x & 0x8000 ? 0 : x; }
inline ushort bf16_relu(ushort x) { return x & 0x8000 ? 0 : x; }
