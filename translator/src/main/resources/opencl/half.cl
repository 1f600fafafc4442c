// f16 and bf16, held as their bits. Every NaN result is 0x7fff, as NVIDIA's are.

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

#if FP16
inline ushort f16_bits(half x) { return isnan(x) ? 0x7fff : as_ushort(x); }
inline uint f16x2_bits(half2 x) { return as_uint(select(as_short2(x), (short2)0x7fff, isnan(x))); }

inline uint f16x2_add(uint a, uint b) { return f16x2_bits(as_half2(a) + as_half2(b)); }
inline uint f16x2_mul(uint a, uint b) { return f16x2_bits(as_half2(a) * as_half2(b)); }
#endif

inline ushort f16_from_f32(float x, uint mode) {
#if FP16
  if (mode == ROUND_NEAREST) return f16_bits(convert_half_rte(x));
#elif !CPU && !FLUSHES_HALVES
  if (mode == ROUND_NEAREST) {
    union { ushort bits; } held;
    vstore_half_rte(x, 0, (half *)&held);
    return x == x ? held.bits : 0x7fff;
  }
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

// A float has over twice the precision of either format, so rounding twice does no harm.
inline ushort f16_add(ushort a, ushort b) {
#if FP16
  return f16_bits(as_half(a) + as_half(b));
#else
  return f16_from_f32(f16_to_f32(a) + f16_to_f32(b), ROUND_NEAREST);
#endif
}

inline ushort f16_mul(ushort a, ushort b) {
#if FP16
  return f16_bits(as_half(a) * as_half(b));
#else
  return f16_from_f32(f16_to_f32(a) * f16_to_f32(b), ROUND_NEAREST);
#endif
}

inline ushort bf16_add(ushort a, ushort b) {
  return bf16_from_f32(bf16_to_f32(a) + bf16_to_f32(b), ROUND_NEAREST);
}

inline ushort bf16_mul(ushort a, ushort b) {
  return bf16_from_f32(bf16_to_f32(a) * bf16_to_f32(b), ROUND_NEAREST);
}

#if FP16 && FP16_FMA
inline ushort f16_fma(ushort a, ushort b, ushort c) { return f16_bits(fma(as_half(a), as_half(b), as_half(c))); }
inline uint f16x2_fma(uint a, uint b, uint c) { return f16x2_bits(fma(as_half2(a), as_half2(b), as_half2(c))); }
#else
// A float holds the product exactly. Rounding the sum twice does harm only if the first lands on a tie of the second.
// Where it may have, the sum is rounded to odd by its exact error.
inline ushort f16_fma(ushort a, ushort b, ushort c) {
  float product = f16_to_f32(a) * f16_to_f32(b), addend = f16_to_f32(c);
#if CPU || NO_FMA || SLOW_FMA
  float sum = product + addend;
#else
  float sum = fma(f16_to_f32(a), f16_to_f32(b), addend);
#endif
  if (!(as_uint(sum) & 0xfff)) {
    float part = sum - product;
    float error = (product - (sum - part)) + (addend - part);
    sum = f32_adjust(sum, error > 0, error < 0, ROUND_ODD);
  }
  return f16_from_f32(sum, ROUND_NEAREST);
}

inline uint f16x2_fma(uint a, uint b, uint c) {
#if !CPU && !FLUSHES_HALVES && !NO_FMA && !SLOW_FMA
  // One test serves both halves, and finds NaNs too.
  float low = fma(f16_to_f32(a), f16_to_f32(b), f16_to_f32(c));
  float high = fma(f16_to_f32(a >> 16), f16_to_f32(b >> 16), f16_to_f32(c >> 16));
  union { uint bits; } held;
  vstore_half2_rte((float2)(low, high), 0, (half *)&held);
  if (((as_uint(low) & 0xfff) != 0) & ((as_uint(high) & 0xfff) != 0) & isordered(low, high)) return held.bits;
#endif
  return f16_fma(a, b, c) | (uint)f16_fma(a >> 16, b >> 16, c >> 16) << 16;
}
#endif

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
