// Bessel functions of floats and doubles, all computed with 64-bit significands.

#define WIDE_EULER_GAMMA wide_of(false, 0x93c467e37db0c7a5ul, -1)

// Hankel's expansion of J or Y of order 0 or 1, for x from 32 up.
wide bessel_far(int order, wide x, bool second) {
  wide inverse = wide_inverse(x), term = wide_int(1), p = term, q = wide_int(0);
  for (int k = 1; k <= 24 && term.e > -66; k++) {
    int factor = (4 * order - (2 * k - 1) * (2 * k - 1)) * (k & 1 ? 1 : -1);
    term = wide_div(wide_times(wide_mul(term, inverse), factor), wide_int(8 * k));
    wide sum = wide_add(k & 1 ? q : p, term);
    q = k & 1 ? sum : q;
    p = k & 1 ? p : sum;
  }
  quadrants phase = quadrants_of_radians(x);
  int back = order + second + phase.fraction.negative;
  phase.fraction = wide_add(phase.fraction, wide_of(!phase.fraction.negative, UNIT, -1));
  wide cosine = wide_sine(phase, 1 - back), sine = wide_sine(phase, -back);
  wide wave = wide_sub(wide_mul(p, cosine), wide_mul(q, sine));
  return wide_mul(wave, wide_sqrt(wide_mul(inverse, WIDE_TWO_OVER_PI)));
}

// Miller's downward recurrence gives J of every order, and Neumann's sums of those give Y of
// orders 0 and 1.
wide bessel_near(uint n, wide x, bool second) {
  uint top = max(n, (uint)wide_nearest(wide_scale(x, -2)) * 4 + 2);
  wide step = wide_scale(wide_inverse(x), 1), j = wide_int(1), above = wide_int(0);
  wide wanted = above, evens = above, neumann = above;
  for (uint k = top + 24 + 4 * (uint)sqrt((float)top); k > 0; k--) {
    if (k == n) wanted = j;
    if (!(k & 1)) evens = wide_add(evens, j);
    if (second && k > 1 && (k & 1) == n) {
      ulong pair = k / 2;
      wide term = wide_div(wide_times(j, n ? k : 2), wide_natural(n ? pair * (pair + 1) : pair));
      neumann = wide_add(neumann, pair & 1 ? term : wide_neg(term));
    }
    wide below = wide_sub(wide_mul(wide_mul(step, wide_natural(k)), j), above);
    above = j;
    j = below;
  }
  if (n == 0) wanted = j;
  if (second) {
    wide factor = wide_add(wide_log(wide_scale(x, -1)), wide_plus(WIDE_EULER_GAMMA, -(int)n));
    wanted = wide_add(wide_mul(factor, wanted), neumann);
    if (n) wanted = wide_sub(wanted, wide_mul(j, wide_scale(step, -1)));
    wanted = wide_mul(wanted, WIDE_TWO_OVER_PI);
  }
  return wide_div(wanted, wide_add(j, wide_scale(evens, 1)));
}

// J or Y at |x|. Upward recurrence is stable for Y, and for J while the order is below x.
wide bessel_of_magnitude(uint n, wide x, bool second) {
  if (!x.m) return second ? wide_infinity(true) : wide_int(n == 0);
  bool vanishes = !second && wide_smaller(wide_plus(wide_scale(x, 1), 2000), wide_int(n));
  if (vanishes || wide_is_infinite(x)) return wide_int(0);
  bool far = x.e >= 5 && (second || wide_smaller(wide_int(n), x));
  bool upward = n > 1 && (far || second);
  wide below = x, value = x;
  for (uint order = 0; order <= upward; order++) {
    uint wanted = upward ? order : n;
    below = value;
    value = far ? bessel_far(wanted, x, second) : bessel_near(wanted, x, second);
  }
  wide step = wide_scale(wide_inverse(x), 1);
  for (uint k = 1; upward && k < n && value.e < 1100; k++) {
    wide above = wide_sub(wide_mul(wide_mul(step, wide_natural(k)), value), below);
    below = value;
    value = above;
  }
  return value;
}

wide bessel_j(uint n, wide x) {
  wide value = bessel_of_magnitude(n, wide_abs(x), false);
  return x.negative && n & 1 ? wide_neg(value) : value;
}

inline wide bessel_y(uint n, wide x) { return bessel_of_magnitude(n, wide_abs(x), true); }

// The power series of I of order 0 or 1, whose terms all have one sign.
wide bessel_i(uint n, wide x) {
  if (x.e >= 10) return wide_infinity(x.negative && n);
  wide ratio = wide_scale(wide_mul(x, x), -2), term = n ? wide_scale(x, -1) : wide_int(1);
  // The sum is kept over a common denominator, since products are more exact than quotients.
  wide sum = term, denominator = wide_int(1);
  for (int k = 1; term.m && term.e > sum.e - 64; k++) {
    term = wide_mul(term, ratio);
    sum = wide_add(wide_times(sum, k * (k + n)), term);
    denominator = wide_times(denominator, k * (k + n));
  }
  return wide_div(sum, denominator);
}

// The zeros of J and Y below 8: twice the order plus 1 for Y, 128 bits of the zero times 2^124,
// and the slope there as a double.
__constant ulong BESSEL_ZEROS[][4] = {
    {0, 0x267a2a5d2e367f78ul, 0x5631412ed38d3722ul, 0xbfe09cdb36551280ul},
    {0, 0x58523d6cb0b9145dul, 0x41533582945bed38ul, 0x3fd5c6e60a097823ul},
    {2, 0x3d4eaaeb5ede114ful, 0xf552b1726d4e048dul, 0xbfd9c6cf582cbf7ful},
    {2, 0x703fd7ced1c93f93ul, 0x76498b6f1f63618aul, 0x3fd33518b3874e8aul},
    {1, 0x0e4c175c6a0bf51eul, 0xa9d270347f82ed3dul, 0x3fec24371844b88aul},
    {1, 0x3f52a69b30ad3783ul, 0xe5461fef1ec8d016ul, 0xbfd9c34256a12a0cul},
    {1, 0x716077139c840b9aul, 0x22d6da82a4c40d66ul, 0x3fd334cca0697a5bul},
    {3, 0x23277da9bfe485c8ul, 0x5c35e5bcc805f855ul, 0x3fe0aa48442f014bul},
    {3, 0x56dff93a1ec0b9dful, 0xe7bac228e8beee08ul, 0xbfd5c7c556f0c19aul}};

// Beside a zero, a double needs more digits than the sums keep. There the differential equation
// gives a Taylor series, of which the last four terms are held. Elsewhere the value stands.
wide bessel_refine(uint n, wide x, bool second, wide value) {
  for (int i = 0; i < (int)(sizeof BESSEL_ZEROS / sizeof *BESSEL_ZEROS); i++) {
    wide z = wide_of(false, BESSEL_ZEROS[i][1], 3);
    wide h = wide_sub(wide_sub(wide_abs(x), z), wide_of(false, BESSEL_ZEROS[i][2], -61));
    if (BESSEL_ZEROS[i][0] != 2 * n + second || h.e >= -5) continue;
    wide ratio = wide_div(h, z), square = wide_mul(h, h);
    wide next = wide_mul(h, f64_unpack(f64_of(BESSEL_ZEROS[i][3]))), sum = next;
    wide term = wide_int(0), last = term, earlier = term;
    for (int k = 0; k < 13; k++) {
      wide outer = wide_add(wide_times(term, k * k - (int)n), wide_mul(square, earlier));
      wide inner = wide_add(wide_times(next, (k + 1) * (2 * k + 1)), wide_mul(ratio, outer));
      inner = wide_mul(ratio, wide_add(inner, wide_scale(wide_mul(square, last), 1)));
      inner = wide_add(inner, wide_mul(square, term));
      earlier = last;
      last = term;
      term = next;
      next = wide_div(inner, wide_int(-(k + 1) * (k + 2)));
      sum = wide_add(sum, next);
    }
    return x.negative && n ? wide_neg(sum) : sum;
  }
  return value;
}

// As in CUDA, a negative order gives NaN, and so does J of order 2 or more at zero. At -0, a
// double Y of such an order is positive.
float f32_jn(uint n, float x) {
  if ((int)n < 0 || x != x || (n > 1 && !f32_magnitude(x))) return F32_NAN;
  return f32_from_wide(bessel_j(n, f32_widen(x)), ROUND_NEAREST);
}

float f32_yn(uint n, float x) {
  if ((int)n < 0 || x != x || as_uint(x) > F32_SIGN) return F32_NAN;
  return f32_from_wide(bessel_y(n, f32_widen(x)), ROUND_NEAREST);
}

float f32_bessel_i(uint n, float x) {
  return x != x ? x : f32_from_wide(bessel_i(n, f32_widen(x)), ROUND_NEAREST);
}

f64 f64_jn(uint n, f64 x) {
  if ((int)n < 0 || (n > 1 && !f64_magnitude(x))) return F64_NAN;
  return f64_result(x, bessel_refine(n, f64_widen(x), false, bessel_j(n, f64_widen(x))));
}

f64 f64_yn(uint n, f64 x) {
  if ((int)n < 0 || f64_bits(x) > F64_SIGN) return F64_NAN;
  if (n > 1 && f64_bits(x) == F64_SIGN) return f64_of(F64_INFINITY);
  return f64_result(x, bessel_refine(n, f64_widen(x), true, bessel_y(n, f64_widen(x))));
}

f64 f64_bessel_i(uint n, f64 x) { return f64_result(x, bessel_i(n, f64_widen(x))); }
