// The common functions on doubles for CPUs. None has a loop, a call or a lookup once it is inlined,
// so the compiler can vectorise them across threads. Tables hold least-squares fits at Chebyshev's
// nodes, highest power first.

#if CPU && FP64 && !NO_FMA
// Odd and even powers are summed apart, which halves the wait where the code stays scalar.
INLINED double f64_series(double x, __constant double *terms, int count) {
  double square = x * x, higher = terms[0], lower = terms[1];
  #pragma unroll
  for (int i = 2; i < count; i++) {
    double next = fma(higher, square, terms[i]);
    higher = lower;
    lower = next;
  }
  return fma(higher, x, lower);
}

#define F64_SERIES(x, table) f64_series(x, table, sizeof table / sizeof *table)

// Adding this rounds a small double to an integer, which is then in the sum's low bits.
#define F64_ROUNDER 0x1.8p52

// Both keep a NaN.
INLINED double f64_at_most(double x, double most) { return x > most ? most : x; }
INLINED double f64_at_least(double x, double least) { return x < least ? least : x; }

INLINED double f64_within(double x, double limit) {
  return f64_at_most(f64_at_least(x, -limit), limit);
}

INLINED double f64_nearest(double x, double factor) {
  return fma(x, factor, F64_ROUNDER) - F64_ROUNDER;
}

// Negates x if the top bit of the sign is set.
INLINED double f64_flipped(double x, ulong sign) { return f64_of(f64_bits(x) ^ (sign & F64_SIGN)); }

// An odd function whose slope at zero is 1, given its value at |x|.
INLINED double f64_odd(double x, double size) {
  return fabs(x) < 0x1p-27 ? x : f64_flipped(size, as_ulong(x));
}

// 2^n for a whole n from -1022 to 1023.
INLINED double f64_two_to(double n) { return as_double(as_ulong(n + (F64_ROUNDER + 1023)) << 52); }

// x * 2^n for a whole n from -2044 to 2046.
INLINED double f64_scale(double x, double n) {
  ulong both = as_ulong(n + (F64_ROUNDER + 2046)), first = both >> 1;
  return x * as_double(first << 52) * as_double((both - first) << 52);
}

// (exp(r) - 1 - r) / r^2, for r within log(2) / 2 of 0.
__constant double EXP_TERMS[] = {
    0x1.1f8bc08d928b8p-29, 0x1.af6eb812d8a52p-26, 0x1.27e4cc20d3b5ap-22, 0x1.71ddee552f203p-19,
    0x1.a01a01ad79380p-16, 0x1.a01a01b44ed79p-13, 0x1.6c16c16c15007p-10, 0x1.111111110e9e9p-7,
    0x1.5555555555558p-5, 0x1.555555555555cp-3, 0x1.0000000000000p-1};

INLINED pair pair_exp_reduced(pair reduced) {
  pair r = pair_tidied(reduced);
  double rest = fma(r.head * r.head, F64_SERIES(r.head, EXP_TERMS), fma(r.tail, r.head, r.tail));
  return pair_nudged(pair_sum(1, r.head), rest);
}

// x - n * step, where the heads nearly cancel and so leave no error.
INLINED pair pair_less_steps(pair x, double n, pair step) {
  return pair_of(fma(n, -step.head, x.head), fma(n, -step.tail, x.tail));
}

// exp(x) / 2^n, for the n that brings it nearest to 1. A tail of -0 costs no addition.
INLINED pair pair_exp(pair x, double *n) {
  *n = f64_nearest(x.head, M_LOG2E);
  return pair_exp_reduced(pair_less_steps(x, *n, PAIR_LN2));
}

INLINED double f64_exp_of_pair(pair x) {
  double n, near_one = pair_rounded(pair_exp(x, &n));
  return f64_scale(near_one, n);
}

INLINED f64 f64_exp(f64 x) { return f64_exp_of_pair(pair_of(f64_within(x, 750), -0.0)); }

INLINED f64 f64_exp2(f64 x) {
  double bounded = f64_within(x, 1100), n = f64_nearest(bounded, 1);
  return f64_scale(pair_rounded(pair_exp_reduced(pair_times(PAIR_LN2, bounded - n))), n);
}

INLINED f64 f64_exp10(f64 x) {
  double bounded = f64_within(x, 330), n = f64_nearest(bounded, M_LN10 / M_LN2);
  pair rest = pair_less_steps(pair_of(bounded, -0.0), n, PAIR_LOG10_2);
  return f64_scale(pair_rounded(pair_exp_reduced(pair_mul(rest, PAIR_LN10))), n);
}

// Half the result is computed, since 2^n alone may overflow.
INLINED f64 f64_expm1(f64 x) {
  double n;
  pair near_one = pair_exp(pair_of(f64_at_most(f64_at_least(x, -40), 710), -0.0), &n);
  pair halved = pair_scaled(near_one, f64_two_to(n - 1));
  double result = 2 * pair_rounded(pair_nudged(pair_any_sum(halved.head, -0.5), halved.tail));
  return fabs(x) < 0x1p-27 ? copysign(fma(0.5 * x, x, x), x) : result;
}

// (exp(|x|) + sign * exp(-|x|)) / 2.
INLINED double f64_hyperbolic(double x, double sign) {
  double n;
  pair rising = pair_tidied(pair_exp(pair_of(f64_at_most(fabs(x), 720), -0.0), &n));
  pair falling = pair_div(pair_of(sign * f64_two_to(-2 * f64_at_most(n, 40)), -0.0), rising);
  pair sum = pair_nudged(pair_any_sum(rising.head, falling.head), rising.tail + falling.tail);
  return f64_scale(pair_rounded(sum), n - 1);
}

INLINED f64 f64_sinh(f64 x) { return f64_odd(x, f64_hyperbolic(x, -1)); }
INLINED f64 f64_cosh(f64 x) { return f64_hyperbolic(x, 1); }

INLINED f64 f64_tanh(f64 x) {
  double n;
  pair near_one = pair_tidied(pair_exp(pair_of(2 * f64_at_most(fabs(x), 20), -0.0), &n));
  pair power = pair_scaled(near_one, f64_two_to(n));
  pair less = pair_add(power, pair_of(-1, -0.0)), more = pair_add(power, pair_of(1, -0.0));
  return f64_odd(x, pair_rounded(pair_div(less, more)));
}

// For a positive x, log(x) is n log(2) + 2 atanh(result), and the result is within 0.172 of 0.
INLINED pair pair_log_argument(double x, double *n) {
  bool tiny = x < 0x1p-1022;
  ulong bits = as_ulong(tiny ? x * 0x1p54 : x), one = as_ulong(1.0);
  ulong field = (bits + (one - as_ulong(M_SQRT1_2))) >> 52;
  *n = as_double(as_ulong(F64_ROUNDER) | field) - (F64_ROUNDER + (tiny ? 1023.0 + 54 : 1023.0));
  double f = as_double(bits + one - (field << 52)) - 1, inverse = 1 / (f + 2), s = f * inverse;
  return pair_of(s, fma(-s, f, fma(s, -2, f)) * inverse);
}

// (2 atanh(s) - 2 s) / s^3 in s^2.
__constant double LOG_TERMS[] = {
    0x1.2f0d55470728ep-3, 0x1.39a0dec3b57d7p-3, 0x1.7466485abee29p-3, 0x1.c71c51d52a896p-3,
    0x1.249249423c5aap-2, 0x1.999999997f72ep-2, 0x1.5555555555594p-1};

INLINED pair pair_log(double x) {
  double n;
  pair s = pair_log_argument(x, &n);
  double z = s.head * s.head, rest = fma(s.head * z, F64_SERIES(z, LOG_TERMS), 2 * s.tail);
  return pair_add(pair_times(PAIR_LN2, n), pair_of(2 * s.head, rest));
}

INLINED double f64_log_result(double x, pair result) {
  double special = x == 0 ? -INFINITY : x < 0 ? F64_NAN : x;
  return x > 0 && x < INFINITY ? pair_rounded(result) : special;
}

INLINED f64 f64_log(f64 x) { return f64_log_result(x, pair_log(x)); }
INLINED f64 f64_log2(f64 x) { return f64_log_result(x, pair_mul(pair_log(x), PAIR_LOG2E)); }
INLINED f64 f64_log10(f64 x) { return f64_log_result(x, pair_mul(pair_log(x), PAIR_LOG10E)); }

// log(x) + addend, for a tidy x.
INLINED double f64_log_of_pair(pair x, double addend) {
  return f64_log_result(x.head, pair_nudged(pair_log(x.head), x.tail / x.head + addend));
}

INLINED f64 f64_log1p(f64 x) {
  double result = f64_log_of_pair(pair_any_sum(1, x), -0.0);
  return fabs(x) < 0x1p-27 ? copysign(fma(-0.5 * x, x, x), x) : result;
}

// log(x + sqrt(x^2 + sign)) for x from 0 up. Past 2^28 the root is x, and its square may overflow.
INLINED double f64_area(double x, double sign) {
  pair square = pair_product(x, x);
  pair root = pair_sqrt(pair_tidied(pair_nudged(pair_any_sum(square.head, sign), square.tail)));
  pair sum = pair_nudged(pair_any_sum(x, root.head), root.tail);
  bool large = x > 0x1p28;
  return f64_log_of_pair(pair_chosen(large, pair_of(x, 0), sum), large ? M_LN2 : 0);
}

INLINED f64 f64_asinh(f64 x) { return f64_odd(x, f64_area(fabs(x), 1)); }
INLINED f64 f64_acosh(f64 x) { return f64_area(x < 1 ? F64_NAN : x, -1); }

INLINED f64 f64_atanh(f64 x) {
  pair ratio = pair_div(pair_sum(1, fabs(x)), pair_sum(1, -fabs(x)));
  return f64_odd(x, fabs(x) > 1 ? F64_NAN : 0.5 * f64_log_of_pair(ratio, -0.0));
}

// (2 atanh(s) - 2 s - 2 s^3 / 3) / s^5 in s^2.
__constant double FINE_LOG_TERMS[] = {
    0x1.eb761d17b8900p-4, 0x1.de26220f8dd9dp-4, 0x1.112112a37a93cp-3, 0x1.3b135fff9be14p-3,
    0x1.745d183dec2f9p-3, 0x1.c71c71c564452p-3, 0x1.2492492493150p-2, 0x1.9999999999995p-2};

// With the ten more bits that a power's exponential uses up.
INLINED pair pair_fine_log(double x) {
  double n;
  pair s = pair_log_argument(x, &n), z = pair_mul(s, s);
  pair factor = pair_sum(2 * PAIR_THIRD.head, z.head * F64_SERIES(z.head, FINE_LOG_TERMS));
  factor = pair_nudged(factor, fma(z.tail, 0.4, 2 * PAIR_THIRD.tail));
  pair higher = pair_mul(pair_mul(s, z), factor);
  return pair_tidied(pair_add(pair_times(PAIR_LN2, n), pair_add(pair_scaled(s, 2), higher)));
}

// For x from 0 up. From 2^52 all doubles are whole, infinity among them.
INLINED bool f64_is_whole(double x) { return x >= 0x1p52 || x + 0x1p52 - 0x1p52 == x; }

// What stands for the logarithm of a base that is zero, infinite or a NaN.
INLINED double f64_base_log(double base, double logarithm) {
  return base > 0 && base < INFINITY ? logarithm : base == 0 ? -INFINITY : base;
}

// x^y, given exp(y log |x|).
INLINED double f64_pow_result(double x, double y, double size) {
  bool whole = f64_is_whole(fabs(y)), odd = whole && !f64_is_whole(0.5 * fabs(y));
  bool one = y == 0 || x == 1 || (x == -1 && whole), unreal = x < 0 && x > -INFINITY && !whole;
  return unreal ? F64_NAN : f64_flipped(one ? 1 : size, odd ? as_ulong(x) : 0);
}

INLINED f64 f64_pow(f64 x, f64 y) {
  pair logarithm = pair_fine_log(fabs(x));
  pair power = pair_times(pair_of(f64_base_log(fabs(x), logarithm.head), logarithm.tail), y);
  pair bounded = pair_of(f64_within(power.head, 750), fabs(power.head) < 750 ? power.tail : 0);
  return f64_pow_result(x, y, f64_exp_of_pair(bounded));
}

INLINED f64 f64_cbrt(f64 x) {
  double size = f64_exp_of_pair(pair_mul(pair_tidied(pair_log(fabs(x))), PAIR_THIRD));
  return x != 0 && fabs(x) < INFINITY ? f64_flipped(size, as_ulong(x)) : x;
}

INLINED f64 f64_hypot(f64 x, f64 y) {
  bool steep = fabs(y) > fabs(x);
  double small = steep ? fabs(x) : fabs(y), large = steep ? fabs(y) : fabs(x);
  double inward = large > 0x1p500 ? 0x1p-600 : large < 0x1p-400 ? 0x1p600 : 1;
  double outward = large > 0x1p500 ? 0x1p600 : large < 0x1p-400 ? 0x1p-600 : 1;
  double a = large * inward, b = small * inward, result = sqrt(fma(a, a, b * b)) * outward;
  return large == INFINITY || small == INFINITY ? INFINITY : result;
}

// An angle as a count of right angles, of which two bits matter, and radians within pi / 4 of 0.
typedef struct {
  pair rest;
  ulong count;
} reduced_angle;

// OpenCL's mul_hi needs integers of 128 bits, which have no vectors.
INLINED ulong u64_mul_hi_by_halves(ulong a, ulong b) {
  ulong a0 = a & 0xffffffff, a1 = a >> 32, b0 = b & 0xffffffff, b1 = b >> 32;
  ulong middle = a1 * b0 + (a0 * b0 >> 32);
  return a1 * b1 + (middle >> 32) + ((a0 * b1 + (middle & 0xffffffff)) >> 32);
}

// The value of up to 52 bits whose lowest is worth a unit.
INLINED double f64_of_digits(ulong digits, double unit) {
  return as_double(as_ulong(0x1p52 * unit) | digits) - 0x1p52 * unit;
}

// Multiplies a finite x from 2^40 up by the 192 bits of 2 / pi that matter at its exponent. They
// are picked by halving the table four times, which costs a vector less than a lookup per lane.
INLINED reduced_angle f64_reduce_huge(double x) {
  ulong bit = (as_ulong(x) >> 52) - 1024, m = as_ulong(x) << 11 | F64_SIGN, words[19];
  #pragma unroll
  for (int i = 0; i < 19; i++) words[i] = TWO_OVER_PI_BITS[i + 1];
  #pragma unroll
  for (int stage = 3; stage >= 0; stage--) {
    #pragma unroll
    for (int i = 0; i < 11; i++) {
      ulong here = words[i], further = words[i + (1 << stage)];
      words[i] = (bit & (64 << stage)) ? further : here;
    }
  }
  #pragma unroll
  for (int i = 0; i < 3; i++) words[i] = words[i] << (bit & 63) | words[i + 1] >> 1 >> (~bit & 63);
  ulong carried = u64_mul_hi_by_halves(m, words[2]), low = m * words[1] + carried;
  // Half a right angle is added here and taken off below, so that the count is the nearest.
  ulong high = m * words[0] + u64_mul_hi_by_halves(m, words[1]) + (low < carried) + (1ul << 61);
  pair fraction = pair_sum(f64_of_digits(high << 2 >> 12, 0x1p-52) - 0.5,
                           f64_of_digits((high & 0x3ff) << 32 | low >> 32, 0x1p-94));
  fraction = pair_nudged(fraction, f64_of_digits(low & 0xffffffff, 0x1p-126));
  reduced_angle angle = {pair_mul(fraction, PAIR_HALF_PI), high >> 62};
  return angle;
}

// For x from 0 up. Scalar code skips the huge case, and vectors compute both.
INLINED reduced_angle f64_reduce(double x) {
  double sum = fma(x, M_2_PI, F64_ROUNDER), n = sum - F64_ROUNDER;
  pair further = pair_times(pair_of(PAIR_HALF_PI.tail, -0x1.f1976b7ed8fbcp-110), -n);
  reduced_angle angle = {pair_add(pair_of(fma(n, -M_PI_2, x), -0.0), further), as_ulong(sum)};
  if (x >= 0x1p40 && x < INFINITY) angle = f64_reduce_huge(x);
  return angle;
}

// The angle of x half turns, from 0 up. From 2^53 all doubles are even.
INLINED reduced_angle f64_reduce_half_turns(double x) {
  double part = x - (x < 0x1p53 ? x + 0x1p53 - 0x1p53 : x), sum = fma(part, 2, F64_ROUNDER);
  reduced_angle angle = {pair_times(PAIR_HALF_PI, fma(part, 2, F64_ROUNDER - sum)), as_ulong(sum)};
  return angle;
}

// (sin(r) - r) / r^3 in r^2.
__constant double SINE_TERMS[] = {
    0x1.5d8f626187259p-33, -0x1.ae5e58757db19p-26, 0x1.71de3563e9c53p-19, -0x1.a01a019bf71e3p-13,
    0x1.111111110f779p-7, -0x1.5555555555548p-3};

// (cos(r) - 1 + r^2 / 2) / r^4 in r^2.
__constant double COSINE_TERMS[] = {
    -0x1.8fa95657baf36p-37, 0x1.1ee9e0f5f77edp-29, -0x1.27e4f7f86b572p-22, 0x1.a01a019c96f41p-16,
    -0x1.6c16c16c15048p-10, 0x1.555555555554bp-5};

// The sine of an angle plus some right angles; one more gives the cosine.
INLINED pair pair_sine(reduced_angle angle, ulong more) {
  double r = angle.rest.head, tail = angle.rest.tail, z = r * r, bulk = fma(-0.5 * r, r, 1);
  pair sine = pair_of(r, fma(r * z, F64_SERIES(z, SINE_TERMS), tail * bulk));
  double lost = fma(-r, tail, fma(-0.5 * r, r, 1 - bulk));
  pair cosine = pair_of(bulk, fma(z * z, F64_SERIES(z, COSINE_TERMS), lost));
  return pair_chosen((angle.count + more) & 1, cosine, sine);
}

INLINED double f64_sine(reduced_angle angle, ulong more) {
  return f64_flipped(pair_rounded(pair_sine(angle, more)), (angle.count + more) << 62);
}

INLINED f64 f64_sin(f64 x) { return f64_flipped(f64_sine(f64_reduce(fabs(x)), 0), as_ulong(x)); }
INLINED f64 f64_cos(f64 x) { return f64_sine(f64_reduce(fabs(x)), 1); }

INLINED f64 f64_tan(f64 x) {
  reduced_angle angle = f64_reduce(fabs(x));
  pair ratio = pair_div(pair_tidied(pair_sine(angle, 0)), pair_tidied(pair_sine(angle, 1)));
  return f64_flipped(pair_rounded(ratio), as_ulong(x) ^ angle.count << 63);
}

// Adding 0 makes a zero positive, so that the sine's has the sign of x.
INLINED f64 f64_sinpi(f64 x) {
  return f64_flipped(f64_sine(f64_reduce_half_turns(fabs(x)), 0) + 0.0, as_ulong(x));
}

INLINED f64 f64_cospi(f64 x) { return f64_sine(f64_reduce_half_turns(fabs(x)), 1) + 0.0; }

// (atan(t) - t) / t^3 in t^2, for t up to 1/2.
__constant double ATAN_TERMS[] = {
    -0x1.10cbb544d2e9fp-7, 0x1.8274c05e3bb66p-6, -0x1.2fab150dfefdbp-5, 0x1.77cabeddc1cedp-5,
    -0x1.ac64d4d4bea2fp-5, 0x1.e18034692367fp-5, -0x1.110c44c1017c5p-4, 0x1.3b135ca9d2b7dp-4,
    -0x1.745d134ffdc95p-4, 0x1.c71c71a867d41p-4, -0x1.249249244b8e9p-3, 0x1.9999999998f3cp-3,
    -0x1.5555555555551p-2};

// A ratio past 1/2 is measured from the diagonal, where the difference of the sides is exact.
INLINED f64 f64_atan2(f64 y, f64 x) {
  bool steep = fabs(y) > fabs(x), behind = as_long(x) < 0;
  double small = steep ? fabs(x) : fabs(y), large = steep ? fabs(y) : fabs(x);
  bool diagonal = small == large ? small > 0 : small > large - small;
  double shrink = large > 1 ? 0.5 : 1;
  double across = diagonal ? (small - large) * shrink : small;
  double along = diagonal ? small * shrink + large * shrink : large;
  double t = f64_flipped(small == large ? 0 : across / along, steep != behind ? F64_SIGN : 0);
  double quarters = diagonal ? 0.5 : steep ? 1 : 0;
  // The head of pi ends in three zeros, so these multiples are exact.
  pair base = pair_scaled(PAIR_HALF_PI, behind ? 2 - quarters : quarters);
  pair angle = pair_add(base, pair_of(t, t * (t * t) * F64_SERIES(t * t, ATAN_TERMS)));
  return f64_flipped(pair_rounded(angle), as_ulong(y));
}

INLINED f64 f64_atan(f64 x) { return f64_atan2(x, 1); }
INLINED f64 f64_asin(f64 x) { return f64_atan2(x, sqrt(fma(-x, x, 1))); }
INLINED f64 f64_acos(f64 x) { return f64_atan2(sqrt(fma(-x, x, 1)), x); }

// (x + 1/2) erfcx(x) in (x - 4) / (x + 4), for x from 0 to 29.
__constant double ERFCX_TERMS[] = {
    -0x1.2e15baaaebbdcp-28, -0x1.3bd123611a2e5p-28, 0x1.b47523f8109d6p-25, 0x1.f25bd6225a0cap-26,
    -0x1.b79856ccc6983p-22, 0x1.4deec8225fa2bp-23, 0x1.7f00284dead43p-19, -0x1.78e94f6f070c4p-18,
    -0x1.99589df3ac96dp-17, 0x1.3be2b65f98d1dp-14, -0x1.a1df0a2d0604dp-14, -0x1.8d4ac1c48af81p-12,
    0x1.49c6723193fc8p-9, -0x1.09623852e57f8p-7, 0x1.3079edf83be07p-6, -0x1.0fb06dff718d0p-5,
    0x1.7fee004e013ddp-5, -0x1.9ddb23c3daf01p-5, 0x1.16ecefcfa5c66p-5, 0x1.f7f5df66fb5f2p-8,
    -0x1.1df1ad154a298p-4, 0x1.3ba5916e9fd7fp-1};

// erfc(x * root) for x from 0 up, where the root's square is a power of two, the rate. The square
// of x keeps its error, since the exponential would magnify it.
INLINED double f64_error_tail(double x, double root, double rate) {
  double size = f64_at_most(x, 28 / root), u = size * root, n;
  pair bell = pair_tidied(pair_exp(pair_product(size, -rate * size), &n));
  pair flattened = pair_times(bell, F64_SERIES(fma(u / (u + 4), 2, -1), ERFCX_TERMS));
  return f64_scale(pair_rounded(pair_div(flattened, pair_any_sum(u, 0.5))), n);
}

INLINED f64 f64_erfc(f64 x) {
  double tail = f64_error_tail(fabs(x), 1, 1);
  return x < 0 ? 2 - tail : tail;
}

INLINED f64 f64_normcdf(f64 x) {
  double tail = 0.5 * f64_error_tail(fabs(x), M_SQRT1_2, 0.5);
  return x < 0 ? tail : 1 - tail;
}

// erf(x) / x - 1 in x^2, for x up to 1.
__constant double ERF_TERMS[] = {
    -0x1.abe1004c263f1p-31, 0x1.d7298f0290a90p-27, -0x1.5c08c58c8ded0p-23, 0x1.b97ffcd589cc3p-20,
    -0x1.f4ca4de40ff53p-17, 0x1.f9a2ba5a675fap-14, -0x1.c02db035571f1p-11, 0x1.565bccf8bd912p-8,
    -0x1.b82ce311f49a9p-6, 0x1.ce2f21a040a5ep-4, -0x1.812746b0379b4p-2, 0x1.06eba8214db68p-3};

INLINED f64 f64_erf(f64 x) {
  double near = fma(x, F64_SERIES(x * x, ERF_TERMS), x);
  return fabs(x) < 1 ? near : f64_flipped(1 - f64_error_tail(fabs(x), 1, 1), as_ulong(x));
}
#endif
