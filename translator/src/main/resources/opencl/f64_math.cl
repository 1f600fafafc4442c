// C's math functions on doubles: OpenCL's own where it has doubles or floats are asked for, and
// otherwise computed with 64-bit significands. Tables of doubles hold Chebyshev fits, highest
// power first. A CPU has most of them from f64_cpu.cl.

// The result of a function of x, unless x is a NaN.
inline f64 f64_result(f64 x, wide result) {
  return f64_is_nan(x) ? x : f64_pack(result, ROUND_NEAREST);
}

f64 f64_polynomial(f64 x, __constant ulong *coefficients, int count) {
  f64 sum = f64_of(coefficients[0]);
  for (int i = 1; i < count; i++) sum = f64_fma(sum, x, f64_of(coefficients[i]));
  return sum;
}

#define F64_POLYNOMIAL(x, table) f64_polynomial(x, table, sizeof table / sizeof *table)

#if FP64
#define F64_IN(x) (x)
#define F64_OUT(x) (x)
#elif FLOAT_DOUBLES
#define F64_IN(x) f64_narrow(x)
#define F64_OUT(x) f64_from_f32(x)
#endif

#if FP64 || FLOAT_DOUBLES
inline f64 f64_lgamma(f64 x) { return F64_OUT(lgamma(F64_IN(x))); }
inline f64 f64_tgamma(f64 x) { return F64_OUT(tgamma(F64_IN(x))); }
#if !CPU || !FP64 || NO_FMA
inline f64 f64_acos(f64 x) { return F64_OUT(acos(F64_IN(x))); }
inline f64 f64_acosh(f64 x) { return F64_OUT(acosh(F64_IN(x))); }
inline f64 f64_asin(f64 x) { return F64_OUT(asin(F64_IN(x))); }
inline f64 f64_asinh(f64 x) { return F64_OUT(asinh(F64_IN(x))); }
inline f64 f64_atan(f64 x) { return F64_OUT(atan(F64_IN(x))); }
inline f64 f64_atanh(f64 x) { return F64_OUT(atanh(F64_IN(x))); }
inline f64 f64_cbrt(f64 x) { return F64_OUT(cbrt(F64_IN(x))); }
inline f64 f64_cos(f64 x) { return F64_OUT(cos(F64_IN(x))); }
inline f64 f64_cosh(f64 x) { return F64_OUT(cosh(F64_IN(x))); }
inline f64 f64_cospi(f64 x) { return F64_OUT(cospi(F64_IN(x))); }
inline f64 f64_erf(f64 x) { return F64_OUT(erf(F64_IN(x))); }
inline f64 f64_erfc(f64 x) { return F64_OUT(erfc(F64_IN(x))); }
inline f64 f64_exp(f64 x) { return F64_OUT(exp(F64_IN(x))); }
inline f64 f64_exp10(f64 x) { return F64_OUT(exp10(F64_IN(x))); }
inline f64 f64_exp2(f64 x) { return F64_OUT(exp2(F64_IN(x))); }
inline f64 f64_expm1(f64 x) { return F64_OUT(expm1(F64_IN(x))); }
inline f64 f64_log(f64 x) { return F64_OUT(log(F64_IN(x))); }
inline f64 f64_log10(f64 x) { return F64_OUT(log10(F64_IN(x))); }
inline f64 f64_log1p(f64 x) { return F64_OUT(log1p(F64_IN(x))); }
inline f64 f64_log2(f64 x) { return F64_OUT(log2(F64_IN(x))); }
inline f64 f64_sin(f64 x) { return F64_OUT(sin(F64_IN(x))); }
inline f64 f64_sinh(f64 x) { return F64_OUT(sinh(F64_IN(x))); }
inline f64 f64_sinpi(f64 x) { return F64_OUT(sinpi(F64_IN(x))); }
inline f64 f64_tan(f64 x) { return F64_OUT(tan(F64_IN(x))); }
inline f64 f64_tanh(f64 x) { return F64_OUT(tanh(F64_IN(x))); }
inline f64 f64_atan2(f64 a, f64 b) { return F64_OUT(atan2(F64_IN(a), F64_IN(b))); }
inline f64 f64_hypot(f64 a, f64 b) { return F64_OUT(hypot(F64_IN(a), F64_IN(b))); }
inline f64 f64_pow(f64 a, f64 b) { return F64_OUT(pow(F64_IN(a), F64_IN(b))); }
#endif
#else
f64 f64_exp(f64 x) { return f64_result(x, wide_exp(f64_widen(x))); }
f64 f64_expm1(f64 x) { return f64_result(x, wide_expm1(f64_widen(x))); }
f64 f64_exp2(f64 x) { return f64_result(x, wide_pow(wide_int(2), f64_widen(x))); }
f64 f64_exp10(f64 x) { return f64_result(x, wide_pow(wide_int(10), f64_widen(x))); }
f64 f64_cbrt(f64 x) { return f64_result(x, wide_cbrt(f64_widen(x))); }

f64 f64_log_times(f64 x, wide factor) {
  return x > F64_SIGN ? F64_NAN : f64_result(x, wide_mul(wide_log(f64_widen(x)), factor));
}

inline f64 f64_log(f64 x) { return f64_log_times(x, wide_int(1)); }
inline f64 f64_log2(f64 x) { return f64_log_times(x, WIDE_LOG2E); }
inline f64 f64_log10(f64 x) { return f64_log_times(x, WIDE_LOG10E); }

f64 f64_log1p(f64 x) {
  if (x > (F64_SIGN | F64_ONE)) return F64_NAN;
  return f64_result(x, wide_signed(wide_log1p(f64_widen(x)), x >> 63));
}

f64 f64_pow(f64 x, f64 y) {
  if (x == F64_ONE || !f64_magnitude(y)) return F64_ONE;
  if (f64_is_nan(x) || f64_is_nan(y)) return F64_NAN;
  wide base = wide_abs(f64_widen(x)), power = f64_widen(y);
  bool whole = power.e >= 63 || (power.e >= 0 && !(power.m << power.e << 1));
  bool negative = x >> 63 && whole && power.e < 63 && power.m << power.e;
  if (!base.m || !f64_is_finite(x)) {
    return f64_signed(negative, (base.m == 0) == power.negative ? F64_INFINITY : 0);
  }
  if (x >> 63 && !whole) return F64_NAN;
  return f64_pack(wide_signed(wide_pow(base, power), negative), ROUND_NEAREST);
}

f64 f64_sine(f64 x, int more) {
  wide sine = wide_sine(quadrants_of_radians(f64_unpack(x)), more);
  return f64_is_finite(x) ? f64_pack(sine, ROUND_NEAREST) : F64_NAN;
}

inline f64 f64_sin(f64 x) { return f64_sine(x, 0); }
inline f64 f64_cos(f64 x) { return f64_sine(x, 1); }

f64 f64_tan(f64 x) {
  quadrants angle = quadrants_of_radians(f64_unpack(x));
  wide ratio = wide_div(wide_sine(angle, 0), wide_sine(angle, 1));
  return f64_is_finite(x) ? f64_pack(ratio, ROUND_NEAREST) : F64_NAN;
}

// A zero has the sign of x for the sine, and is positive for the cosine.
f64 f64_sine_pi(f64 x, int more) {
  wide sine = wide_sine(quadrants_of_half_turns(f64_unpack(x)), more);
  if (!sine.m) sine.negative = !more && x >> 63;
  return f64_is_finite(x) ? f64_pack(sine, ROUND_NEAREST) : F64_NAN;
}

inline f64 f64_sinpi(f64 x) { return f64_sine_pi(x, 0); }
inline f64 f64_cospi(f64 x) { return f64_sine_pi(x, 1); }

f64 f64_atan2(f64 y, f64 x) {
  return f64_is_nan(x) ? x : f64_result(y, wide_atan2(f64_widen(y), f64_widen(x)));
}

inline f64 f64_atan(f64 x) { return f64_atan2(x, F64_ONE); }

f64 f64_arc(f64 x, bool cosine) {
  if (f64_magnitude(x) > F64_ONE) return F64_NAN;
  wide side = f64_unpack(x);
  wide other = wide_abs(wide_sqrt(wide_mul(wide_plus(side, -1), wide_plus(side, 1))));
  return f64_pack(wide_atan2(cosine ? other : side, cosine ? side : other), ROUND_NEAREST);
}

inline f64 f64_asin(f64 x) { return f64_arc(x, false); }
inline f64 f64_acos(f64 x) { return f64_arc(x, true); }

inline wide f64_size(f64 x) { return wide_abs(f64_widen(x)); }
inline f64 f64_odd_result(f64 x, wide size) { return f64_result(x, wide_signed(size, x >> 63)); }

f64 f64_sinh(f64 x) {
  wide t = wide_expm1(f64_size(x));
  return f64_odd_result(x, wide_scale(wide_add(t, wide_div(t, wide_plus(t, 1))), -1));
}

f64 f64_cosh(f64 x) {
  wide t = wide_exp(f64_size(x));
  return f64_result(x, wide_scale(wide_add(t, wide_inverse(t)), -1));
}

f64 f64_tanh(f64 x) {
  wide t = wide_expm1(wide_scale(f64_size(x), 1));
  return f64_odd_result(x, wide_div(t, wide_plus(t, 2)));
}

f64 f64_asinh(f64 x) {
  wide a = f64_size(x), square = wide_mul(a, a);
  wide excess = wide_div(square, wide_plus(wide_sqrt(wide_plus(square, 1)), 1));
  return f64_odd_result(x, wide_log1p(wide_add(a, excess)));
}

f64 f64_acosh(f64 x) {
  if ((long)x < (long)F64_ONE) return F64_NAN;
  wide t = wide_plus(f64_widen(x), -1);
  return f64_result(x, wide_abs(wide_log1p(wide_add(t, wide_sqrt(wide_mul(t, wide_plus(t, 2)))))));
}

f64 f64_atanh(f64 x) {
  if (f64_magnitude(x) > F64_ONE) return F64_NAN;
  wide a = f64_size(x);
  wide ratio = wide_abs(wide_div(wide_scale(a, 1), wide_plus(a, -1)));
  return f64_odd_result(x, wide_scale(wide_log1p(ratio), -1));
}

f64 f64_hypot(f64 a, f64 b) {
  if (f64_magnitude(a) == F64_INFINITY || f64_magnitude(b) == F64_INFINITY) return F64_INFINITY;
  wide x = f64_size(a), y = f64_size(b);
  return f64_is_nan(b) ? b : f64_result(a, wide_sqrt(wide_add(wide_mul(x, x), wide_mul(y, y))));
}

// erf(x) / x - 1 in x^2, for x up to 1.
__constant ulong ERF[] = {
    0x3dd05ffd737fb32eul, 0xbe1389d4f2641625ul, 0x3e4f7b4bf3b13964ul, 0xbe85f1ecb6f0764cul,
    0x3ebb9df224ca4b97ul, 0xbeef4d1e3183f7aeul, 0x3f1f9a321d5b8e1eul, 0xbf4c02db3dac435ful,
    0x3f7565bcd0dbaa38ul, 0xbf9b82ce31284e00ul, 0x3fbce2f21a042b30ul, 0xbfd812746b0379e6ul,
    0x3fc06eba8214db69ul};

f64 f64_erf(f64 x) {
  if (f64_magnitude(x) < F64_ONE) return f64_fma(x, F64_POLYNOMIAL(f64_mul(x, x), ERF), x);
  return f64_is_nan(x) ? x : (x & F64_SIGN) | f64_sub(F64_ONE, f64_erfc(f64_abs(x)));
}

f64 f64_erfc(f64 x) {
  wide size = f64_size(x);
  wide scaled = f64_unpack(f64_erfcx_positive(f64_abs(x)));
  // The square of the first 32 bits is exact.
  wide head = size;
  head.m &= 0xffffffff00000000ul;
  wide rest = wide_mul(wide_sub(head, size), wide_add(head, size));
  wide tail = wide_mul(wide_mul(scaled, wide_exp(rest)), wide_exp(wide_neg(wide_mul(head, head))));
  return f64_result(x, x >> 63 ? wide_plus(wide_neg(tail), 2) : tail);
}

f64 f64_tgamma(f64 x) {
  bool pole;
  wide gamma = wide_gamma(f64_widen(x), &pole);
  return pole ? F64_NAN : f64_result(x, gamma);
}

// lgamma(x) / ((x - 1)(x - 2)) in x - 1.625, for x from 0.75 to 2.5, where its zeros lie.
__constant ulong LGAMMA[] = {
    0xbe6b88c21564e14ful, 0x3e76f74271b24a16ul, 0x3e86fe14b1a32227ul, 0xbe93276c0159264ful,
    0xbe9a931353fb6ccbul, 0x3ea629c1e4f50e53ul, 0x3e9752cadc8cf1f7ul, 0xbea35e21844c0c6bul,
    0xbea5df1e7a8d7b69ul, 0x3eb25743bcc775ddul, 0xbea34a6f93c9c0abul, 0x3eb07de781ac3e13ul,
    0xbec420642cc72f35ul, 0x3ed123f92767a8a8ul, 0xbedc04dfcaaddd9aul, 0x3ee80282869fb40eul,
    0xbef4bb4a4f586535ul, 0x3f01e08724c964f8ul, 0xbf0ef09a4703da1aul, 0x3f1ae70022a11ea1ul,
    0xbf27835dbb7caa68ul, 0x3f34ad1f1e09106dul, 0xbf4250cf1ec4b5c1ul, 0x3f505f40ee52a4d6ul,
    0xbf5d9b6039124c77ul, 0x3f6b2cd23b6d675bul, 0xbf79755f44188582ul, 0x3f888f37b6d01796ul,
    0xbf98c66d24dc2b9eul, 0x3faaebb0c81e50a8ul, 0xbfc0d79494357498ul, 0x3fddcfd339a88006ul};

f64 f64_lgamma(f64 x) {
  if (x >= f64_from_f32(0.75f) && x <= f64_from_f32(2.5f)) {
    wide zeros = wide_mul(wide_plus(f64_unpack(x), -1), wide_plus(f64_unpack(x), -2));
    f64 rest = F64_POLYNOMIAL(f64_sub(x, f64_from_f32(1.625f)), LGAMMA);
    return zeros.m ? f64_result(x, wide_mul(zeros, f64_unpack(rest))) : 0;
  }
  if (!f64_is_finite(x)) return f64_abs(x);
  bool reflected = x > F64_SIGN;
  wide divisor, logarithm = wide_gamma_parts(wide_plus(f64_size(x), reflected), &divisor);
  wide ratio = reflected ? wide_div(divisor, wide_reflection(f64_widen(x))) : wide_inverse(divisor);
  return f64_result(x, wide_add(wide_log(wide_abs(ratio)), wide_signed(logarithm, reflected)));
}
#endif

// The rest are exact in every case.

f64 f64_remainder_of(f64 x, f64 y, bool nearest, uint *quotient) {
  *quotient = 0;
  if (!f64_is_finite(x) || f64_is_nan(y) || !f64_magnitude(y)) return F64_NAN;
  return f64_pack(wide_remainder(f64_unpack(x), f64_widen(y), nearest, quotient), ROUND_NEAREST);
}

// The sign and last three bits of the quotient that goes with the remainder.
uint f64_quotient(f64 x, f64 y) {
  uint quotient;
  f64_remainder_of(x, y, true, &quotient);
  return f64_is_negative(x) != f64_is_negative(y) ? -(quotient & 7) : quotient & 7;
}

#if FP64
inline f64 f64_fmod(f64 x, f64 y) { return fmod(x, y); }
inline f64 f64_remainder(f64 x, f64 y) { return remainder(x, y); }
inline f64 f64_round(f64 x) { return round(x); }
#else
f64 f64_fmod(f64 x, f64 y) {
  uint quotient;
  return f64_remainder_of(x, y, false, &quotient);
}

f64 f64_remainder(f64 x, f64 y) {
  uint quotient;
  return f64_remainder_of(x, y, true, &quotient);
}

f64 f64_round(f64 x) {
  int e = (int)(f64_magnitude(x) >> 52) - 1023;
  if (e < 0) return f64_signed(x >> 63, e == -1 ? F64_ONE : 0);
  return e >= 52 ? x : x + (1ul << (51 - e)) & ~0ul << (52 - e);
}
#endif

f64 f64_ldexp(f64 x, uint n) {
  return f64_result(x, wide_scale(f64_widen(x), clamp((int)n, -4000, 4000)));
}

// The exponent that frexp gives.
inline uint f64_exponent(f64 x) {
  return f64_magnitude(x) && f64_is_finite(x) ? f64_unpack(x).e + 1 : 0;
}

uint f64_ilogb(f64 x) {
  if (!f64_magnitude(x) || f64_is_nan(x)) return 0x80000000u;
  return f64_is_finite(x) ? f64_unpack(x).e : 0x7fffffff;
}

f64 f64_logb(f64 x) {
  if (!f64_magnitude(x)) return f64_signed(true, F64_INFINITY);
  return f64_is_finite(x) ? f64_from_s32(f64_unpack(x).e, ROUND_NEAREST) : f64_abs(x);
}

f64 f64_nextafter(f64 x, f64 y) {
  if (f64_is_nan(x) || f64_is_nan(y)) return F64_NAN;
  if (f64_eq(x, y)) return y;
  if (!f64_magnitude(x)) return f64_signed(f64_is_negative(y), 1);
  return f64_of(f64_bits(x) + (f64_lt(x, y) != f64_is_negative(x) ? 1 : ~0ul));
}
