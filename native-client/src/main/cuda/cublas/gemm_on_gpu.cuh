// A product on a GPU. A block computes a square tile, with each thread's sums in registers. While it
// multiplies one slice of a and b from shared memory, the next is on its way from global memory.
#pragma once
#include "cublas/product.cuh"

// A thread has RUNS by RUNS squares of 4 by 4 sums, spread evenly over the tile.
constexpr int THREADS_DOWN = GPU_THREADS_DOWN(TILE), THREADS = THREADS_DOWN * THREADS_DOWN;
constexpr int RUNS = TILE / (4 * THREADS_DOWN);

// Each thread fetches four elements of each slice.
constexpr int DEPTH = 4 * THREADS / TILE;

// Padding spreads a slice's rows over the memory's banks. Without it, the smallest tile of floats
// needs just the 4 KiB that the smallest boards have.
constexpr int PADDING = TILE == 32 ? 0 : 4;

template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) Four {
  T each[4];
};
using Slice = Four<Number>[DEPTH][(TILE + PADDING) / 4];

// A thread's share in moving the slices of a, or of b's transpose. Its four elements are neighbours
// in global memory: they go down a column, or else along a row.
class Mover {
  const In *next;
  long long step, slice_step;
  unsigned row, column;
  int rows_left;
  bool goes_down, is_whole, is_conjugate;
  Four<In> held;

 public:
  INLINE Mover(const View<In> &from, long long top, long long rows) {
    goes_down = llabs(from.row_step) <= llabs(from.column_step);
    row = goes_down ? threadIdx.x % (TILE / 4) * 4 : threadIdx.x / (DEPTH / 4);
    column = goes_down ? threadIdx.x / (TILE / 4) : threadIdx.x % (DEPTH / 4) * 4;
    next = &from.at(top + row, column);
    step = goes_down ? from.row_step : from.column_step;
    slice_step = DEPTH * from.column_step;
    rows_left = fitting(rows - top, TILE) - (int)row;
    is_whole = step == 1 && (size_t)next % alignof(Four<In>) == 0 && rows_left > (goes_down ? 3 : 0);
    is_conjugate = from.is_conjugate;
  }

  // What lies outside the matrix counts as zero.
  INLINE void fetch(int depth) {
    if (is_whole && depth == DEPTH) {
      held = *reinterpret_cast<const Four<In> *>(next);
    } else {
      int columns_left = depth - (int)column;
      int count = min(rows_left, columns_left) <= 0 ? 0 : goes_down ? rows_left : columns_left;
#pragma unroll
      for (int i = 0; i < 4; i++) held.each[i] = i < count ? next[i * step] : In(Number(0));
    }
    next += slice_step;
  }

  INLINE void put(Slice &slice) const {
    Four<Number> wide;
#pragma unroll
    for (int i = 0; i < 4; i++) wide.each[i] = conjugate(Number(held.each[i]), is_conjugate);
    unsigned run = below<TILE / 4>(row / 4);
    if (goes_down) {
      slice[below<DEPTH>(column)][run] = wide;
    } else {
      unsigned first = 4 * below<DEPTH / 4>(column / 4);
#pragma unroll
      for (int i = 0; i < 4; i++) slice[first + i][run].each[row % 4] = wide.each[i];
    }
  }
};

using Sums = Number[4 * RUNS][4 * RUNS];

INLINE void multiply_slices(const Slice &a, const Slice &b, unsigned down, unsigned across,
                            Sums &sums) {
  // Doubles may be software, which is long.
#pragma unroll(sizeof(Real) == 4 ? DEPTH : 1)
  for (int l = 0; l < DEPTH; l++) {
    Four<Number> from_a[RUNS], from_b[RUNS];
    unsigned at = sizeof(Real) == 4 ? l : below<DEPTH>(l);
#pragma unroll
    for (int run = 0; run < RUNS; run++) {
      from_a[run] = a[at][down + run * THREADS_DOWN];
      from_b[run] = b[at][across + run * THREADS_DOWN];
    }
#pragma unroll
    for (int j = 0; j < 4 * RUNS; j++) {
#pragma unroll
      for (int i = 0; i < 4 * RUNS; i++) {
        sums[j][i] = multiply_add(from_a[i / 4].each[i % 4], from_b[j / 4].each[j % 4], sums[j][i]);
      }
    }
  }
}

// With two blocks on a processor, one multiplies while the other waits.
extern "C" __global__ void __launch_bounds__(THREADS, 2) gemm(product all, long long batches) {
  __shared__ Slice a[2], b[2];
  if (batch_number() >= batches) return;
  Product p(all, batch_number());
  Corner corner(p.m, __builtin_ctz(TILE));
  if (!p.changes(corner.row, corner.column, TILE)) return;

  // A warp covers 8 by 4 threads' squares, in the order in which shared memory serves it fastest.
  unsigned warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  unsigned down = below<THREADS_DOWN>(warp % (THREADS_DOWN / 8) * 8 + lane / 2 % 8);
  unsigned across = below<THREADS_DOWN>(warp / (THREADS_DOWN / 8) * 4 + lane / 16 * 2 + lane % 2);

  Mover from_a(p.a, corner.row, p.m), from_b(p.b.transposed(), corner.column, p.n);
  Sums sums = {};
  from_a.fetch(fitting(p.k, DEPTH));
  from_b.fetch(fitting(p.k, DEPTH));
  unsigned turn = 0;
#pragma unroll 1
  for (long long left = p.k; left > 0; turn = below<2>(turn + 1)) {
    // Threads that are still at the last slice use the other buffers, so one barrier is enough.
    from_a.put(a[turn]);
    from_b.put(b[turn]);
    __syncthreads();
    left -= DEPTH;
    from_a.fetch(fitting(left, DEPTH));
    from_b.fetch(fitting(left, DEPTH));
    multiply_slices(a[turn], b[turn], down, across, sums);
  }

  auto offset = [](int i) { return i / 4 * 4 * THREADS_DOWN + i % 4; };
#pragma unroll
  for (int j = 0; j < 4 * RUNS; j++) {
#pragma unroll
    for (int i = 0; i < 4 * RUNS; i++) {
      long long row = corner.row + 4 * down + offset(i);
      long long column = corner.column + 4 * across + offset(j);
      if (p.changes(row, column)) p.store(p.c.at(row, column), sums[j][i]);
    }
  }
}
