// cuBLASLt.
#pragma once
#include <cublasLt.h>

#include "arrays.h"

inline double gelu(double x) { return x * (1 + tanh(sqrt(2 / M_PI) * (x + 0.044715 * x * x * x))) / 2; }

struct Layout {
  cublasLtMatrixLayout_t it;
  template <class T> Layout(cudaDataType type, Matrices<T> &matrices, int rows, int columns) {
    if (matrices.op) std::swap(rows, columns);
    RUN(cublasLtMatrixLayoutCreate(&it, type, rows, columns, matrices.ld));
    set(CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, matrices.count);
    if (matrices.count > 1) set(CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, int64_t(matrices.stride));
  }
  ~Layout() { RUN(cublasLtMatrixLayoutDestroy(it)); }
  template <class T> void set(cublasLtMatrixLayoutAttribute_t key, T value) {
    RUN(cublasLtMatrixLayoutSetAttribute(it, key, &value, sizeof value));
  }
};

struct Matmul {
  cublasLtHandle_t lt;
  cublasLtMatmulDesc_t it;
  cublasLtMatmulPreference_t preference;
  Matmul() {
    RUN(cublasLtCreate(&lt));
    RUN(cublasLtMatmulDescCreate(&it, CUBLAS_COMPUTE_32F, CUDA_R_32F));
    RUN(cublasLtMatmulPreferenceCreate(&preference));
  }
  ~Matmul() {
    RUN(cublasLtMatmulPreferenceDestroy(preference));
    RUN(cublasLtMatmulDescDestroy(it));
    RUN(cublasLtDestroy(lt));
  }
  template <class T> void set(cublasLtMatmulDescAttributes_t key, T value) {
    RUN(cublasLtMatmulDescSetAttribute(it, key, &value, sizeof value));
    T kept;
    size_t bytes;
    RUN(cublasLtMatmulDescGetAttribute(it, key, &kept, sizeof kept, &bytes));
    EXPECT(kept == value && bytes == sizeof value);
  }
};

// The sizes are multiples of 8, which NVIDIA's epilogues need.
template <class T> void checkMatmul(cudaDataType type, cublasLtEpilogue_t epilogue, int count, double tolerance) {
  const int m = 40, n = 24, k = 16;
  bool sumsA = epilogue == CUBLASLT_EPILOGUE_BGRADA, sumsB = epilogue == CUBLASLT_EPILOGUE_BGRADB;
  bool sumsD = epilogue == CUBLASLT_EPILOGUE_DGELU_BGRAD, goesBack = sumsD || epilogue == CUBLASLT_EPILOGUE_DGELU;
  Matrices<T> a(sumsA || sumsB ? N : TR, m, k, count, 8), b(sumsB ? TR : N, k, n, count, 8);
  Matrices<T> c(N, m, n, count, 8), d(N, m, n, count, 8), aux(N, m, n, count, 16);
  Array<T> bias(m);
  Layout layouts[] = {{type, a, m, k}, {type, b, k, n}, {type, c, m, n}, {type, d, m, n}};
  Scalars<float> factors{0.125, 0.5};
  Matmul matmul;
  matmul.set(CUBLASLT_MATMUL_DESC_TRANSA, a.op);
  matmul.set(CUBLASLT_MATMUL_DESC_TRANSB, b.op);
  matmul.set(CUBLASLT_MATMUL_DESC_POINTER_MODE, int(scalarsOnDevice));
  matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE, epilogue);
  if (epilogue & CUBLASLT_EPILOGUE_BIAS || sumsA || sumsB || sumsD) {
    matmul.set(CUBLASLT_MATMUL_DESC_BIAS_POINTER, bias.device);
  }
  if (goesBack || (epilogue & CUBLASLT_EPILOGUE_GELU_AUX) == CUBLASLT_EPILOGUE_GELU_AUX) {
    matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER, aux.device);
    matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD, int64_t(aux.ld));
    if (count > 1) matmul.set(CUBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, int64_t(aux.stride));
  }
  cublasLtMatmulHeuristicResult_t choice;
  int choices;
  RUN(cublasLtMatmulAlgoGetHeuristic(matmul.lt, matmul.it, layouts[0].it, layouts[1].it, layouts[2].it, layouts[3].it,
                                     matmul.preference, 1, &choice, &choices));
  EXPECT(choices == 1);
  RUN(cublasLtMatmul(matmul.lt, matmul.it, factors.at(0), a.device, layouts[0].it, b.device, layouts[1].it,
                     factors.at(1), c.device, layouts[2].it, d.device, layouts[3].it, &choice.algo, nullptr, 0, 0));

  if (sumsA || sumsB || sumsD) std::fill_n(bias.values.begin(), sumsB ? n : m, 0);
  for (int i = 0; i < m * n * count; i++) {
    int row = i % m, column = i / m % n, batch = i / m / n;
    double x = (0.125 * productAt(a, b, row, column, k, batch) + 0.5 * c.at(row, column, batch)).real();
    double before = aux.at(row, column, batch).real();
    if (epilogue & CUBLASLT_EPILOGUE_BIAS) x += bias.values[row].real();
    if ((epilogue & CUBLASLT_EPILOGUE_GELU_AUX) == CUBLASLT_EPILOGUE_GELU_AUX) aux.at(row, column, batch) = x;
    if (epilogue & CUBLASLT_EPILOGUE_GELU) x = gelu(x);
    if (epilogue & CUBLASLT_EPILOGUE_RELU) x = fmax(x, 0);
    if (goesBack) x *= (gelu(before + 1e-6) - gelu(before - 1e-6)) / 2e-6;
    d.at(row, column, batch) = x;
    if (sumsD) bias.values[row] += x;
  }
  for (int i = 0; sumsA && i < m * k; i++) bias.values[i / k] += a.at(i / k, i % k);
  for (int i = 0; sumsB && i < n * k; i++) bias.values[i / k] += b.at(i % k, i / k);
  EXPECT(c.isRight() && aux.isRight() && d.isRight(tolerance) && bias.isRight(tolerance));
}

// A matrix that is stored by rows is stored as its transpose would be by columns.
inline void checkMatmulByRows() {
  const int m = 7, n = 9, k = 5;
  const float one = 1;
  Matrices<float> a(TR, m, k), b(TR, k, n), c(TR, m, n);
  cublasLtMatrixLayoutOpaque_t layouts[3];
  RUN(cublasLtMatrixLayoutInit(&layouts[0], CUDA_R_32F, m, k, a.ld));
  RUN(cublasLtMatrixLayoutInit(&layouts[1], CUDA_R_32F, k, n, b.ld));
  RUN(cublasLtMatrixLayoutInit(&layouts[2], CUDA_R_32F, m, n, c.ld));
  const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
  for (auto &layout : layouts) {
    RUN(cublasLtMatrixLayoutSetAttribute(&layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
  }
  Matmul matmul;
  auto run = [&](int layoutOfB) {
    return cublasLtMatmul(matmul.lt, matmul.it, &one, a.device, &layouts[0], b.device, &layouts[layoutOfB], &one,
                          c.device, &layouts[2], c.device, &layouts[2], nullptr, nullptr, 0, 0);
  };
  RUN(run(1));
  GIVES(INVALID_VALUE, run(0));
  GIVES(INVALID_VALUE, cublasLtMatmulDescSetAttribute(matmul.it, CUBLASLT_MATMUL_DESC_TRANSA, &order, 1));
  for (int i = 0; i < m * n; i++) c.at(i % m, i / m) += productAt(a, b, i % m, i / m, k);
  EXPECT(c.isRight());
}

inline void checkLt() {
  for (cublasLtEpilogue_t epilogue :
       {CUBLASLT_EPILOGUE_DEFAULT, CUBLASLT_EPILOGUE_BIAS, CUBLASLT_EPILOGUE_RELU, CUBLASLT_EPILOGUE_RELU_BIAS,
        CUBLASLT_EPILOGUE_GELU, CUBLASLT_EPILOGUE_GELU_BIAS, CUBLASLT_EPILOGUE_GELU_AUX,
        CUBLASLT_EPILOGUE_GELU_AUX_BIAS, CUBLASLT_EPILOGUE_DGELU, CUBLASLT_EPILOGUE_DGELU_BGRAD,
        CUBLASLT_EPILOGUE_BGRADA, CUBLASLT_EPILOGUE_BGRADB}) {
    checkMatmul<float>(CUDA_R_32F, epilogue, 1, 1e-3);
  }
  inBothPointerModes([] {
    checkMatmul<float>(CUDA_R_32F, CUBLASLT_EPILOGUE_DEFAULT, 3, 0);
    checkMatmul<__nv_bfloat16>(CUDA_R_16BF, CUBLASLT_EPILOGUE_GELU_AUX_BIAS, 3, 1e-2);
  });
  checkMatmulByRows();
}
