// IEEE arithmetic on the bits of doubles, in every rounding mode, with integers alone.

#define F64_SIGN 0x8000000000000000ul
#define F64_INFINITY 0x7ff0000000000000ul
#define F64_QUIET 0x0008000000000000ul

#if INVENTS_DOUBLES
#define F64_ONE (0x3ff0000000000000ul | get_work_dim() >> 2)
#else
#define F64_ONE 0x3ff0000000000000ul
#endif

#if FP64
inline ulong f64_bits(f64 x) { return as_ulong(x); }
inline f64 f64_of(ulong bits) { return as_double(bits); }
#else
inline ulong f64_bits(f64 x) { return x; }
inline f64 f64_of(ulong bits) { return bits; }
#endif

#define F64_NAN f64_of(0xfff8000000000000ul)

inline ulong f64_magnitude(f64 x) { return f64_bits(x) & ~F64_SIGN; }
inline bool f64_is_negative(f64 x) { return f64_bits(x) >> 63; }
inline bool f64_is_nan(f64 x) { return f64_magnitude(x) > F64_INFINITY; }
inline bool f64_is_finite(f64 x) { return f64_magnitude(x) < F64_INFINITY; }

inline f64 f64_signed(bool negative, ulong magnitude) {
  return f64_of((ulong)negative << 63 | magnitude);
}

inline wide f64_unpack(f64 x) {
  ulong magnitude = f64_magnitude(x);
  int steps = max((int)(magnitude >> 52) - 1, 0);
  return wide_of(f64_is_negative(x), magnitude - ((ulong)steps << 52), steps - 1011);
}

inline f64 f64_pack(wide x, uint mode) {
  ulong m = u64_shift_sticky(x.m, 1 + max(-1022 - x.e, 0));
  ulong bits = ((ulong)clamp(x.e + 1022, 0, 2046) << 52) + u64_round_off(m, 10, x.negative, mode);
  return f64_signed(x.negative, min(bits, F64_INFINITY - !overflows_to_infinity(x.negative, mode)));
}

// The result of an operation that met an infinity or a NaN, given the largest operand's magnitude.
inline f64 f64_unbounded(ulong largest, bool invalid, bool negative) {
  if (largest > F64_INFINITY) return f64_of(largest | F64_QUIET);
  return invalid ? F64_NAN : f64_signed(negative, F64_INFINITY);
}

f64 f64_add_rounded(f64 a, f64 b, uint mode) {
  ulong ma = f64_magnitude(a), mb = f64_magnitude(b);
  ulong large = max(ma, mb), small = min(ma, mb);
  bool negative = f64_is_negative(ma < mb ? b : a);
  bool opposed = f64_is_negative(a) != f64_is_negative(b);
  int e = max((int)(large >> 52) - 1, 0), lower = max((int)(small >> 52) - 1, 0);
  ulong m = (large - ((ulong)e << 52)) << 10;
  ulong aligned = u64_shift_sticky((small - ((ulong)lower << 52)) << 10, e - lower);
  m = opposed ? m - aligned : m + aligned;
  bool cancelled = opposed && ma == mb;
  f64 sum = f64_pack(wide_of(cancelled ? mode == ROUND_DOWN : negative, m, e - 1021), mode);
  return large < F64_INFINITY ? sum : f64_unbounded(large, cancelled, negative);
}

f64 f64_mul_rounded(f64 a, f64 b, uint mode) {
  wide x = f64_unpack(a), y = f64_unpack(b);
  bool negative = x.negative != y.negative;
  ulong m = mul_hi(x.m, y.m) | (x.m * y.m != 0);
  f64 product = f64_pack(wide_of(negative, m, x.e + y.e + 1), mode);
  ulong largest = max(f64_magnitude(a), f64_magnitude(b));
  return largest < F64_INFINITY ? product : f64_unbounded(largest, !m, negative);
}

// Product and addend are 128-bit numbers below 2^127, and the one of lesser scale is shifted.
f64 f64_fma_rounded(f64 a, f64 b, f64 c, uint mode) {
  wide x = f64_unpack(a), y = f64_unpack(b), z = f64_unpack(c);
  bool minus = x.negative != y.negative, opposed = minus != z.negative;
  ulong product_high = mul_hi(x.m, y.m >> 1), product_low = x.m * (y.m >> 1);
  int scale = x.e + y.e + 1;
  bool swap = scale < z.e;
  ulong high = swap ? z.m >> 1 : product_high, low = swap ? 0 : product_low;
  ulong other_high = swap ? product_high : z.m >> 1, other_low = swap ? product_low : 0;

  uint count = min(swap ? z.e - scale : scale - z.e, 127);
  other_low = count < 64 ? other_low : other_high | (other_low != 0);
  other_high = count < 64 ? other_high : 0;
  other_low = u64_shift_sticky(other_low, count & 63) | other_high << 1 << (~count & 63);
  other_high >>= count & 63;

  high = opposed ? high - other_high - (low < other_low)
                 : high + other_high + (low + other_low < low);
  low = opposed ? low - other_low : low + other_low;
  bool flip = opposed & high >> 63;
  high = flip ? ~high + !low : high;
  low = flip ? -low : low;

  int zeros = (int)clz(high);
  ulong m = high ? high << zeros | low >> 1 >> (63 - zeros) | (low << zeros != 0) : low;
  bool negative = opposed && !m ? mode == ROUND_DOWN : (swap ? z.negative : minus) != flip;
  f64 sum = f64_pack(wide_of(negative, m, max(scale, z.e) + 1 - zeros), mode);

  ulong factor = max(f64_magnitude(a), f64_magnitude(b)), largest = max(factor, f64_magnitude(c));
  bool infinite = factor == F64_INFINITY;
  bool invalid = infinite & (!product_high | (opposed & !f64_is_finite(c)));
  return largest < F64_INFINITY ? sum
                                : f64_unbounded(largest, invalid, infinite ? minus : z.negative);
}

// The estimate of the quotient's first 55 or 56 bits is at most 1 short, which the remainder shows.
f64 f64_div_rounded(f64 a, f64 b, uint mode) {
  wide x = f64_unpack(a), y = f64_unpack(b);
  bool negative = x.negative != y.negative;
  ulong ma = f64_magnitude(a), mb = f64_magnitude(b);
  if (ma >= F64_INFINITY || mb > F64_INFINITY || !mb) {
    return f64_unbounded(max(ma, mb), ma == mb, negative);
  }
  ulong divisor = y.m >> 11;
  ulong q = mul_hi(x.m, u64_reciprocal(y.m)) >> 8;
  ulong rest = (x.m << 44) - q * divisor;
  bool more = rest >= divisor;
  q = (q + more) << 1 | (rest != (more ? divisor : 0));
  return f64_pack(wide_of(negative, mb == F64_INFINITY ? 0 : q, x.e - y.e + 7), mode);
}

f64 f64_sqrt_rounded(f64 a, uint mode) {
  if (f64_bits(a) - 1 >= F64_INFINITY - 1) return f64_bits(a) > F64_SIGN ? F64_NAN : a;
  wide x = f64_unpack(a);
  ulong m = x.m >> (~x.e & 1);
  ulong q = (u64_root(m) - 2) >> 9;
  ulong rest = (m << 46) - q * q;
  bool more = rest > 2 * q;
  wide root = {(q + more) << 9 | (rest != (more ? 2 * q + 1 : 0)), x.e >> 1, 0};
  return f64_pack(root, mode);
}
