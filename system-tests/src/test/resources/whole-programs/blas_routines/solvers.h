// trsv, trsm and getrf. Their matrices are well conditioned, so any method comes this close.
#pragma once
#include "arrays.h"

template <class T> constexpr double SOLVED = sizeof(typename Blas<T>::Real) == 4 ? 1e-4 : 1e-12;

// What BLAS must not read is NaN on the device, and has its implied value here.
template <class T> struct Triangles : Matrices<T> {
  cublasFillMode_t fill;
  cublasDiagType_t diagonal;

  // `kind` counts through the operations, the two triangles and the two kinds of diagonal.
  Triangles(int kind, int n, int count = 1)
      : Matrices<T>(cublasOperation_t(kind % 3), n, n, count),
        fill(cublasFillMode_t(kind / 3 % 2)),
        diagonal(cublasDiagType_t(kind / 6 % 2)) {
    std::vector<Value> implied = this->values;
    for (size_t i = 0; i < implied.size(); i++) {
      int row = i % this->ld, column = i % this->stride / this->ld;
      bool isRead = row == column ? diagonal == CUBLAS_DIAG_NON_UNIT : (row < column) == fill;
      implied[i] = !isRead ? Value(row == column) : row == column ? as<T>({2, -3.0 * (row % 2)}) : implied[i] / 64.0;
      this->values[i] = isRead ? implied[i] : NAN;
    }
    this->send();
    this->values = implied;
  }
};

template <class T> void checkTrsv(int kind, int n, int step) {
  Triangles<T> a(kind, n);
  Vector<T> x(n, step), b(n, step);
  b.values = x.values;
  for (int i = 0; i < n; i++) {
    b[i] = 0;
    for (int l = 0; l < n; l++) b[i] += a.read(i, l) * x[l];
  }
  b.send();
  RUN(Blas<T>::trsv(handle, a.fill, a.op, a.diagonal, n, a.device, a.ld, b.device, step));
  b.values = x.values;
  EXPECT(b.isRight(SOLVED<T>));
}

template <class T> void checkTrsm(int kind, int order, int others, Value given, int count = 1) {
  auto side = cublasSideMode_t(kind / 12);
  int m = side == CUBLAS_SIDE_LEFT ? order : others, n = order + others - m;
  Triangles<T> a(kind, order, count);
  Matrices<T> x(N, m, n, count), b(N, m, n, count);
  Scalars<T> factor{given};
  Value alpha = factor[0];
  b.values = x.values;
  for (int i = 0; i < m * n * count; i++) {
    int row = i % m, column = i / m % n, batch = i / m / n;
    b.at(row, column, batch) = side == CUBLAS_SIDE_LEFT ? productAt(a, x, row, column, order, batch)
                                                        : productAt(x, a, row, column, order, batch);
  }
  b.send();
  // Otherwise NVIDIA's library reads it all the same.
  if (alpha == 0.0 && !scalarsOnDevice && std::is_same_v<T, float>) a.Array<T>::fill(NAN);
  if (count == 1) {
    RUN(Blas<T>::trsm(handle, side, a.fill, a.op, a.diagonal, m, n, factor.at(), a.device, a.ld, b.device, b.ld));
  } else {
    RUN(Blas<T>::trsmBatched(handle, side, a.fill, a.op, a.diagonal, m, n, factor.at(), a.list, a.ld, b.list, b.ld,
                             count));
  }
  for (int i = 0; i < m * n * count; i++) b.at(i % m, i / m % n, i / m / n) = alpha * x.at(i % m, i / m % n, i / m / n);
  EXPECT(b.isRight(SOLVED<T>));
}

// The factors must multiply back to the matrix with its rows exchanged. The last one is singular.
template <class T> void checkGetrf(int n) {
  const int count = 3;
  Matrices<T> a(N, n, n, count);
  Array<int> pivots(n * count), info(count);
  for (int i = 0; i < n * count; i++) a.at((i + 1) % n, i % n, i / n) += 8.0 * n;
  for (int row = 0; row < n; row++) a.at(row, n - 1, count - 1) = 0;
  a.send();
  RUN(Blas<T>::getrfBatched(handle, n, a.list, a.ld, pivots.device, info.device, count));
  info.values = {0, 0, Value(n)};
  EXPECT(info.isRight());
  std::vector<Value> factors = a.received(), rows = pivots.received();
  for (int i = 0; i < n * n * count; i++) {
    int row = i % n, column = i / n % n, batch = i / n / n;
    auto factor = [&](int r, int c) { return factors[batch * a.stride + c * a.ld + r]; };
    std::swap(a.at(row, column, batch), a.at(rows[batch * n + row].real() - 1, column, batch));
    Value sum = row <= column ? factor(row, column) : 0;
    for (int l = 0; l < row && l <= column; l++) sum += factor(row, l) * factor(l, column);
    EXPECT(near(sum, a.at(row, column, batch), SOLVED<T>) && (row <= column || abs(factor(row, column)) < 1));
  }
}

template <class T> void checkSolvers() {
  for (int kind = 0; kind < 12; kind++) checkTrsv<T>(kind, 70, kind % 5 ? 1 : -2);
  for (int kind = 0; kind < 24; kind++) checkTrsm<T>(kind, 67, 5, kind % 5 ? Value(2, 1) : 1);
  checkTrsv<T>(0, 0, 1);
  inBothPointerModes([] {
    checkTrsm<T>(4, 35, 3, 0);
    checkTrsm<T>(14, 1, 33, 3);
  });
}
