// Each kernel gives a recursive function's results for its threads' numbers, and then those that
// the compiler's constant evaluator found.
#define FUNCTION __device__ constexpr
constexpr int THREADS = 10;

FUNCTION unsigned subsets(const unsigned* weights, int left, unsigned room) {
  if (left == 0) return 1;
  unsigned weight = weights[left - 1], without = subsets(weights, left - 1, room);
  return weight > room ? without : without + subsets(weights, left - 1, room - weight);
}

FUNCTION unsigned unchanged_pointer(int n) {
  unsigned weights[] = {3, 1, 4, 1, 5, 9, 2, 6, 5};
  return subsets(weights, n, 12);
}

FUNCTION unsigned long long wide(int n) { return n < 2 ? 0xf0000001u : wide(n - 1) + wide(n - 2) + n; }
FUNCTION unsigned wide_sum(int n) { return wide(n) >> 8; }
FUNCTION unsigned product(int n) { return n < 2 ? 3 : product(n - 1) * product(n - 2) * (2 * n + 1); }
FUNCTION unsigned difference(int n) { return n < 2 ? 5 + n : 3 * difference(n - 1) - difference(n - 2); }
FUNCTION unsigned used_twice(int n) { return n < 2 ? 7 : used_twice(n - 1) + 2 * used_twice(n - 2); }

FUNCTION unsigned two_operations(int n) {
  if (n < 2) return 11 + n;
  unsigned first = two_operations(n - 1);
  return n % 2 ? first + two_operations(n - 2) : first ^ two_operations(n - 3);
}

template <bool greatest, class T>
FUNCTION T extreme(int n, T seed) {
  if (n == 0) return seed;
  T a = extreme<greatest>(n - 1, T(seed * 3 % 1001)), b = extreme<greatest>(n - 1, T(seed * 5 % 997));
  return greatest == (a > b) ? a : b;
}

FUNCTION unsigned least_signed(int n) { return extreme<false>(n, 500); }
FUNCTION unsigned greatest_signed(int n) { return extreme<true>(n, -500); }
FUNCTION unsigned least_unsigned(int n) { return extreme<false>(n, 500u); }
FUNCTION unsigned greatest_wide(int n) { return extreme<true>(n, -500ll); }

FUNCTION unsigned towers(int n, unsigned from, unsigned to, unsigned spare) {
  return n ? towers(n - 1, from, spare, to) * 3 + from + towers(n - 1, spare, to, from) : to;
}

FUNCTION unsigned swapped_arguments(int n) { return towers(n, 1, 20, 300); }

FUNCTION unsigned ackermann(int m, int n) {
  return m == 0 ? n + 1 : ackermann(m - 1, n ? ackermann(m, n - 1) : 1);
}

FUNCTION unsigned nested_calls(int n) { return ackermann(2, n); }

FUNCTION void visit(unsigned* hash, int n) {
  *hash = *hash * 31 + n;
  if (n < 2) return;
  visit(hash, n - 1);
  visit(hash, n - 2);
}

FUNCTION unsigned store_before_base_case(int n) {
  unsigned hash = 0;
  visit(&hash, n);
  return hash;
}

FUNCTION unsigned inherit(const unsigned* parent, int n) {
  unsigned own[] = {parent[1] + n, parent[0] * 3};
  return n < 2 ? parent[0] : inherit(own, n - 1) + inherit(own, n - 2);
}

FUNCTION unsigned local_arrays(int n) {
  unsigned first[] = {1, 2};
  return inherit(first, n);
}

struct Span { unsigned low, high; };

FUNCTION Span spans(Span step, int n) {
  if (n < 2) return step;
  Span a = spans(step, n - 1), b = spans({step.low, step.high + 1}, n - 2);
  return {a.low + b.low, a.high + b.high};
}

FUNCTION unsigned structures(int n) {
  Span all = spans({0xf0000001u, 2}, n);
  return all.low ^ all.high;
}

FUNCTION unsigned queens(unsigned all, unsigned files, unsigned left, unsigned right) {
  unsigned ways = files == all;
  for (unsigned free = all & ~(files | left | right); free; free &= free - 1) {
    unsigned bit = free & -free;
    ways += queens(all, files | bit, (left | bit) << 1, (right | bit) >> 1);
  }
  return ways;
}

FUNCTION unsigned call_in_a_loop(int n) { return queens((1 << n % 8) - 1, 0, 0, 0); }

FUNCTION unsigned partner(int n);
FUNCTION unsigned mutual(int n) { return n < 2 ? 1 : partner(n - 1) + 3 * mutual(n - 2); }
FUNCTION unsigned partner(int n) { return n < 2 ? n : mutual(n - 1) ^ 5 * partner(n - 2); }
FUNCTION unsigned within_another(int n) { return n < 2 ? 1 : within_another(n - 1) * difference(n) + within_another(n - 2); }

template <unsigned (*function)(int), int n = 0>
__device__ void expect(unsigned* out) {
  if constexpr (n < THREADS) {
    constexpr unsigned known = function(n);
    out[n] = known;
    expect<function, n + 1>(out);
  }
}

#define KERNEL(function)                                     \
  extern "C" __global__ void run_##function(unsigned* out) { \
    out[threadIdx.x] = function(threadIdx.x);                \
    if (threadIdx.x == 0) expect<function>(out + THREADS);   \
  }

KERNEL(unchanged_pointer)
KERNEL(wide_sum)
KERNEL(product)
KERNEL(difference)
KERNEL(used_twice)
KERNEL(two_operations)
KERNEL(least_signed)
KERNEL(greatest_signed)
KERNEL(least_unsigned)
KERNEL(greatest_wide)
KERNEL(swapped_arguments)
KERNEL(nested_calls)
KERNEL(store_before_base_case)
KERNEL(local_arrays)
KERNEL(structures)
KERNEL(call_in_a_loop)
KERNEL(mutual)
KERNEL(within_another)
