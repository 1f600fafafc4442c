// gemm, gemv, ger, syrk and geam.
#pragma once
#include "arrays.h"

struct Shape {
  int m, n, k, count = 1, gap = 1;
  cublasOperation_t opA = N, opB = N;
  Value alpha = {2, -1}, beta = {-1, 3};
};

// What must not be read is NaN. NVIDIA's library does read a if a zero alpha is on the device.
template <class In, class Out, class Scale, class Call> void checkProduct(Shape s, Call call) {
  Matrices<In> a(s.opA, s.m, s.k, s.count, s.gap), b(s.opB, s.k, s.n, s.count, s.gap);
  Matrices<Out> c(N, s.m, s.n, s.count, s.gap);
  Scalars<Scale> factors{s.alpha, s.beta};
  Value alpha = factors[0], beta = factors[1];
  if (alpha == 0.0 && !scalarsOnDevice) a.fill(NAN);
  if (beta == 0.0) c.fill(NAN);
  RUN(call(s, factors.at(0), a, b, factors.at(1), c));
  for (int batch = 0; batch < s.count; batch++) {
    for (int i = 0; i < s.m * s.n; i++) {
      Value &element = c.at(i % s.m, i / s.m, batch);
      element = beta == 0.0 ? 0 : beta * element;
      if (alpha != 0.0) element += alpha * productAt(a, b, i % s.m, i / s.m, s.k, batch);
    }
  }
  EXPECT(c.isRight());
}

#define FORM(...) [&](Shape s, auto *alpha, auto &a, auto &b, auto *beta, auto &c) { return __VA_ARGS__; }
#define SIZES handle, s.opA, s.opB, s.m, s.n, s.k, alpha
#define SINGLE(gemm) FORM(gemm(SIZES, a.device, a.ld, b.device, b.ld, beta, c.device, c.ld))
#define LISTED(gemm) FORM(gemm(SIZES, a.list, a.ld, b.list, b.ld, beta, c.list, c.ld, s.count))
#define STRIDED(gemm) \
  FORM(gemm(SIZES, a.device, a.ld, a.stride, b.device, b.ld, b.stride, beta, c.device, c.ld, c.stride, s.count))

template <class T> void checkGemm() {
  using B = Blas<T>;
  for (cublasOperation_t opA : {N, TR, CONJ}) {
    for (cublasOperation_t opB : {N, TR, CONJ}) {
      for (Shape s : {Shape{37, 35, 19}, {36, 8, 20, 1, 0}, {1, 9, 70}, {41, 1, 3}}) {
        s.opA = opA;
        s.opB = opB;
        checkProduct<T, T, T>(s, SINGLE(B::gemm));
      }
    }
  }
  inBothPointerModes([] {
    for (Shape s : {Shape{0, 3, 3}, {3, 0, 3}, {5, 4, 0}, {5, 6, 7, 1, 1, N, N, 0}, {5, 6, 7, 1, 1, N, N, 2, 0},
                    {5, 1, 7, 1, 1, N, N, 0, 0}, {2, 3, 131}}) {
      checkProduct<T, T, T>(s, SINGLE(B::gemm_64));
    }
  });
  checkProduct<T, T, T>({7, 5, 3, 4, 1, TR}, STRIDED(B::gemmStridedBatched));
}

// On a GPU of 20 processors, these batches have enough tiles for the largest and the middle size.
inline void checkEachSizeOfTile() {
  for (Shape s : {Shape{132, 68, 20, 9, 0}, {68, 36, 36, 9, 0}, {66, 35, 37, 9}, {131, 129, 67, 5}}) {
    for (cublasOperation_t op : {N, TR}) {
      s.opA = s.opB = op;
      checkProduct<float, float, float>(s, STRIDED(cublasSgemmStridedBatched));
    }
  }
}

template <class In, class Out, class Scale>
void checkGemmEx(cudaDataType in, cudaDataType out, cublasComputeType_t arithmetic) {
  const cublasGemmAlgo_t algorithm = CUBLAS_GEMM_DEFAULT;
  inBothPointerModes([&] {
    checkProduct<In, Out, Scale>({36, 21, 20, 1, 4, TR},
                                 FORM(cublasGemmEx(SIZES, a.device, in, a.ld, b.device, in, b.ld, beta, c.device,
                                                   out, c.ld, arithmetic, algorithm)));
  });
  checkProduct<In, Out, Scale>(
      {12, 5, 8, 3, 4, TR},
      FORM(cublasGemmStridedBatchedEx(SIZES, a.device, in, a.ld, a.stride, b.device, in, b.ld, b.stride, beta,
                                      c.device, out, c.ld, c.stride, s.count, arithmetic, algorithm)));
}

inline void checkOtherForms() {
  const cudaDataType single = CUDA_R_32F, half = CUDA_R_16F, complex = CUDA_C_32F;
  Shape one{19, 7, 9}, several{19, 7, 9, 3, 1, N, TR};
  checkProduct<float, float, float>(several, LISTED(cublasSgemmBatched));
  checkProduct<float, float, float>({2, 2, 1, 65537}, STRIDED(cublasSgemmStridedBatched));
  checkProduct<float, float, float>(
      several, FORM(cublasGemmBatchedEx(SIZES, (void **)a.list, single, a.ld, (void **)b.list, single, b.ld, beta,
                                        (void **)c.list, single, c.ld, s.count, single, CUBLAS_GEMM_DEFAULT)));
  checkProduct<cuComplex, cuComplex, cuComplex>(
      one, FORM(cublasCgemmEx(SIZES, a.device, complex, a.ld, b.device, complex, b.ld, beta, c.device, complex, c.ld)));
  checkProduct<__half, float, float>(
      one, FORM(cublasSgemmEx(SIZES, a.device, half, a.ld, b.device, half, b.ld, beta, c.device, single, c.ld)));
  checkProduct<__half, __half, __half>(one, SINGLE(cublasHgemm));
  checkProduct<__half, __half, __half>(several, LISTED(cublasHgemmBatched));
  checkProduct<__half, __half, __half>(several, STRIDED(cublasHgemmStridedBatched));
  checkGemmEx<__half, __half, __half>(half, half, CUBLAS_COMPUTE_16F);
  checkGemmEx<__nv_bfloat16, __nv_bfloat16, float>(CUDA_R_16BF, CUDA_R_16BF, CUBLAS_COMPUTE_32F);
  checkGemmEx<signed char, int, int>(CUDA_R_8I, CUDA_R_32I, CUBLAS_COMPUTE_32I);

  Shape columns{19, 1, 9, 3};
  checkProduct<float, float, float>(
      columns, FORM(cublasSgemvBatched(handle, N, s.m, s.k, alpha, a.list, a.ld, b.list, 1, beta, c.list, 1, s.count)));
  checkProduct<float, float, float>(
      columns, FORM(cublasSgemvStridedBatched(handle, N, s.m, s.k, alpha, a.device, a.ld, a.stride, b.device, 1,
                                              b.stride, beta, c.device, 1, c.stride, s.count)));
}

template <class T> void checkGemvAndGer(int m, int k, int incx, int incy) {
  Scalars<T> factors{{2, 1}, {-1, 2}};
  Value alpha = factors[0], beta = factors[1];
  for (cublasOperation_t op : {N, TR, CONJ}) {
    Matrices<T> a(op, m, k);
    Vector<T> x(k, incx), y(m, incy);
    RUN(Blas<T>::gemv(handle, op, op ? k : m, op ? m : k, factors.at(0), a.device, a.ld, x.device, incx,
                      factors.at(1), y.device, incy));
    for (int i = 0; i < m && k > 0; i++) {
      y[i] *= beta;
      for (int l = 0; l < k; l++) y[i] += alpha * a.read(i, l) * x[l];
    }
    EXPECT(y.isRight());
  }
  Matrices<T> a(N, k, m);
  Vector<T> x(k, incx), y(m, incy);
  RUN(Blas<T>::geru(handle, k, m, factors.at(0), x.device, incx, y.device, incy, a.device, a.ld));
  RUN(Blas<T>::gerc(handle, k, m, factors.at(1), x.device, incx, y.device, incy, a.device, a.ld));
  for (int i = 0; i < k * m; i++) a.at(i % k, i / k) += x[i % k] * (alpha * y[i / k] + beta * conj(y[i / k]));
  EXPECT(a.isRight());
}

template <class T> void checkSyrk(int n, int k) {
  Scalars<T> factors{{2, 1}, {-1, 2}};
  Value alpha = factors[0], beta = factors[1];
  for (cublasFillMode_t fill : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
    for (cublasOperation_t op : {N, TR}) {
      Matrices<T> a(op, n, k), c(N, n, n);
      RUN(Blas<T>::syrk(handle, fill, op, n, k, factors.at(0), a.device, a.ld, factors.at(1), c.device, c.ld));
      for (int i = 0; i < n; i++) {
        for (int j = 0; j <= i; j++) {
          Value &element = fill == CUBLAS_FILL_MODE_LOWER ? c.at(i, j) : c.at(j, i);
          element *= beta;
          for (int l = 0; l < k; l++) element += alpha * a.at(i, l) * a.at(j, l);
        }
      }
      EXPECT(c.isRight());
    }
  }
}

template <class T> void checkGeam(int m, int n) {
  Scalars<T> factors{{2, 1}, {-1, 2}, 0};
  Value alpha = factors[0], beta = factors[1];
  for (cublasOperation_t op : {N, TR, CONJ}) {
    Matrices<T> a(op, m, n), b(op == N ? CONJ : N, m, n), c(N, m, n);
    RUN(Blas<T>::geam(handle, a.op, b.op, m, n, factors.at(0), a.device, a.ld, factors.at(1), b.device, b.ld,
                      c.device, c.ld));
    for (int i = 0; i < m * n; i++) c.at(i % m, i / m) = alpha * a.read(i % m, i / m) + beta * b.read(i % m, i / m);
    EXPECT(c.isRight());
    b.fill(NAN);
    RUN(Blas<T>::geam(handle, N, b.op, m, n, factors.at(0), c.device, c.ld, factors.at(2), b.device, b.ld, c.device,
                      c.ld));
    for (int i = 0; i < m * n; i++) c.at(i % m, i / m) *= alpha;
    EXPECT(c.isRight());
  }
}

template <class T> void checkProducts() {
  checkGemm<T>();
  checkGemvAndGer<T>(3, 2100, 1, 1);
  checkGemvAndGer<T>(4, 0, 1, 1);
  checkSyrk<T>(135, 3);
  inBothPointerModes([] {
    checkGemvAndGer<T>(67, 45, -2, 3);
    checkGemvAndGer<T>(1, 5, 2, -1);
    checkSyrk<T>(1, 4);
    checkGeam<T>(37, 11);
  });
}
