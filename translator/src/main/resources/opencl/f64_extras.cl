// The functions on doubles that CUDA adds to C's. Tables hold Chebyshev fits, highest power first.

#define F64(x) f64_from_f32(x)

// A power of two that brings a magnitude toward 1, so far that its square is a normal number.
inline f64 f64_unit_scale(f64 x) {
#if FLOAT_DOUBLES
  return F64(f32_unit_scale(f64_narrow(x)));
#else
  return f64_of((ulong)(2046 - clamp((int)(f64_bits(x) >> 52), 23, 2023)) << 52);
#endif
}

f64 f64_powi(f64 x, uint n) {
  f64 power = F64(1);
  for (uint rest = s32_magnitude(n); rest; rest >>= 1, x = f64_mul(x, x)) {
    if (rest & 1) power = f64_mul(power, x);
  }
  return (int)n < 0 ? f64_div(F64(1), power) : power;
}

f64 f64_rcbrt(f64 x) {
  return f64_result(x, wide_inverse(wide_cbrt(f64_widen(x))));
}

// (x + 1/2) erfcx(x) in (x - 4) / (x + 4), for every x from 0 up.
__constant ulong ERFCX[] = {
    0x3e00967e527911a9ul, 0x3e0afe473b552685ul, 0xbe3af097381d257bul, 0xbe41904891a069b4ul,
    0x3e6cad9b27d6d663ul, 0x3e631744dd9b56d0ul, 0xbe9b9339da7bf70bul, 0x3e8400a0021a32f1ul,
    0x3ec7f01a118598aeul, 0xbed78a738afaf645ul, 0xbee99551e5f87e20ul, 0x3f13be12bafabe1ful,
    0xbf1a1df4a1e543bcul, 0xbf38d4aaa8fbedbcul, 0x3f649c672b9685ceul, 0xbf80962386da3254ul,
    0x3f93079edf5d9d05ul, 0xbfa0fb06dfee4790ul, 0x3fa7fee004e16d41ul, 0xbfa9ddb23c3e0c24ul,
    0x3fa16ecefcfa5214ul, 0x3f7f7f5df66fc17ful, 0xbfb1df1ad154a28eul, 0x3fe3ba5916e9fd7ful};

f64 f64_erfcx_positive(f64 x) {
  f64 bounded = f64_min(x, F64(0x1p60f));
  f64 t = f64_fma(f64_div(bounded, f64_add(bounded, F64(4))), F64(2), F64(-1));
  return f64_div(F64_POLYNOMIAL(t, ERFCX), f64_add(x, F64(0.5f)));
}

// factor * exp(sign * x^2) for x from 0 up and a sign that is plus or minus a power of two. The
// error of the square is put back, since the exponential would magnify it.
f64 f64_gaussian(f64 factor, f64 sign, f64 x) {
  x = f64_min(x, F64(40));
  f64 scaled = f64_mul(sign, x), square = f64_mul(scaled, x);
  f64 error = f64_fma(scaled, x, f64_neg(square));
  return f64_mul(f64_fma(factor, error, factor), f64_exp(square));
}

f64 f64_erfcx(f64 x) {
  f64 positive = f64_erfcx_positive(f64_abs(x));
  if (!f64_is_negative(x)) return positive;
  return f64_sub(f64_gaussian(F64(2), F64(1), f64_abs(x)), positive);
}

#define F64_ROOT_2 f64_of(0x3ff6a09e667f3bcdul)

#if !CPU || !FP64 || NO_FMA
f64 f64_normcdf(f64 x) {
  f64 scaled = f64_erfcx_positive(f64_div(f64_abs(x), F64_ROOT_2));
  f64 tail = f64_gaussian(f64_mul(scaled, F64(0.5f)), F64(-0.5f), f64_abs(x));
  return f64_is_negative(x) ? tail : f64_sub(F64(1), tail);
}
#endif

// erfinv(p) / p in p^2, for p up to 1/2.
__constant ulong ERFINV[] = {
    0x3fbebabd1a6a2469ul, 0xbfb8af293987967ful, 0x3fb6549e2528d134ul, 0xbf57eea0f1d96346ul,
    0x3f9fa6e99af1c795ul, 0x3f9b9dcba921c856ul, 0x3fa049c5b96cfb40ul, 0x3fa2aa3f3e188ee7ul,
    0x3fa5eec804dd7c46ul, 0x3faa7c84db275d4aul, 0x3fb0a1318d0130dcul, 0x3fb62847c4705debul,
    0x3fc053c2c0aba07cul, 0x3fcdb29fb2fee5d7ul, 0x3fec5bf891b4ef6bul};

// erfinv(p), given also 1 - |p| with all its digits. The tails are Newton's method on log erfc.
f64 f64_inverse_error(f64 p, f64 complement) {
  if (f64_le(F64(0.5f), complement)) return f64_mul(p, F64_POLYNOMIAL(f64_mul(p, p), ERFINV));
  if (f64_eq(complement, F64(0))) return f64_signed(f64_is_negative(p), F64_INFINITY);
  f64 target = f64_log(complement);
  float depth = -f64_narrow(target);
  f64 x = F64(sqrt(depth - 0.5f * log(M_PI_F * depth)));
  for (int i = 0; i < 4; i++) {
    f64 scaled = f64_erfcx_positive(x);
    f64 excess = f64_sub(f64_log(scaled), f64_fma(x, x, target));
    x = f64_fma(f64_mul(excess, scaled), f64_of(0x3fec5bf891b4ef6bul), x);
  }
  return f64_is_negative(p) ? f64_neg(x) : x;
}

f64 f64_erfinv(f64 p) { return f64_inverse_error(p, f64_sub(F64(1), f64_abs(p))); }

f64 f64_erfcinv(f64 y) {
  return f64_inverse_error(f64_sub(F64(1), y), f64_min(y, f64_sub(F64(2), y)));
}

f64 f64_normcdfinv(f64 p) {
  return f64_sub(F64(0), f64_mul(f64_erfcinv(f64_add(p, p)), F64_ROOT_2));
}
