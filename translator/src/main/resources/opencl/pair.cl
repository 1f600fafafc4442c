// Arithmetic with twice a double's digits, for the math functions of CPUs.

#if CPU && FP64 && !NO_FMA
// A call that stays would keep the loop over threads from being vectorised.
#define INLINED inline __attribute__((always_inline))

// A sum whose tail is much the smaller part.
typedef struct {
  double head, tail;
} pair;

INLINED pair pair_of(double head, double tail) {
  pair x = {head, tail};
  return x;
}

#define PAIR_LN2 pair_of(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56)
#define PAIR_LN10 pair_of(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53)
#define PAIR_LOG2E pair_of(0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56)
#define PAIR_LOG10E pair_of(0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57)
#define PAIR_LOG10_2 pair_of(0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59)
#define PAIR_HALF_PI pair_of(0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54)
#define PAIR_THIRD pair_of(0x1.5555555555555p-2, 0x1.5555555555555p-56)

// Exact if a is the larger, or any multiple of b's last place.
INLINED pair pair_sum(double a, double b) { return pair_of(a + b, a - (a + b) + b); }

INLINED pair pair_any_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return pair_of(sum, (a - (sum - from_b)) + (b - from_b));
}

INLINED pair pair_product(double a, double b) { return pair_of(a * b, fma(a, b, -(a * b))); }
INLINED pair pair_nudged(pair x, double small) { return pair_of(x.head, x.tail + small); }
INLINED pair pair_scaled(pair x, double power) { return pair_of(x.head * power, x.tail * power); }
INLINED pair pair_tidied(pair x) { return pair_sum(x.head, x.tail); }
INLINED double pair_rounded(pair x) { return x.head + x.tail; }

INLINED pair pair_chosen(bool first, pair a, pair b) {
  return pair_of(first ? a.head : b.head, first ? a.tail : b.tail);
}

// The heads must suit pair_sum.
INLINED pair pair_add(pair a, pair b) {
  return pair_nudged(pair_sum(a.head, b.head), a.tail + b.tail);
}

INLINED pair pair_times(pair a, double b) {
  pair product = pair_product(a.head, b);
  return pair_of(product.head, fma(a.tail, b, product.tail));
}

INLINED pair pair_mul(pair a, pair b) {
  pair product = pair_times(a, b.head);
  return pair_of(product.head, fma(a.head, b.tail, product.tail));
}

// The divisor must be tidy: its tail is within the last place of its head.
INLINED pair pair_div(pair a, pair b) {
  double inverse = 1 / b.head, head = a.head * inverse;
  return pair_of(head, fma(-head, b.tail, fma(-head, b.head, a.head) + a.tail) * inverse);
}

INLINED pair pair_sqrt(pair x) {
  double root = sqrt(x.head);
  return pair_of(root, root > 0 ? (fma(-root, root, x.head) + x.tail) / (root + root) : 0);
}
#endif
