// Arrays on the device, each with what it should hold. The data are small whole numbers, so that
// most results are exact whatever the order of the sums.
#pragma once
#include <cublas_v2.h>
#include <cuda_runtime.h>

#include <cmath>
#include <complex>
#include <string>
#include <type_traits>
#include <vector>

#include "../check.h"

#define GIVES(status, ...) RETURNS(CUBLAS_STATUS_##status, __VA_ARGS__)
#define RUN(...) GIVES(SUCCESS, __VA_ARGS__)

using Value = std::complex<double>;
constexpr cublasOperation_t N = CUBLAS_OP_N, TR = CUBLAS_OP_T, CONJ = CUBLAS_OP_C;
inline cublasHandle_t handle;

template <class T> constexpr bool IS_COMPLEX = std::is_same_v<T, float2> || std::is_same_v<T, double2>;

template <class T> T make(Value value) {
  if constexpr (IS_COMPLEX<T>) {
    return {decltype(T::x)(value.real()), decltype(T::x)(value.imag())};
  } else if constexpr (sizeof(T) == 2) {
    return T(float(value.real()));
  } else {
    return T(value.real());
  }
}

template <class T> Value valueOf(T x) {
  if constexpr (IS_COMPLEX<T>) {
    return {x.x, x.y};
  } else if constexpr (sizeof(T) == 2) {
    return float(x);
  } else {
    return x;
  }
}

// What is left of a value in that type.
template <class T> Value as(Value value) { return valueOf(make<T>(value)); }

inline bool near(Value got, Value wanted, double tolerance) {
  if (std::isnan(wanted.real())) return std::isnan(got.real());
  return got == wanted || abs(got - wanted) <= tolerance * (1 + abs(wanted));
}

template <class T> struct Array {
  std::vector<Value> values;
  T *device;

  explicit Array(std::vector<Value> given) : values(std::move(given)) {
    OK(cudaMalloc(&device, (values.size() + 1) * sizeof(T)));
    send();
  }
  explicit Array(size_t count) : Array(random(count)) {}
  Array(const Array &) = delete;
  ~Array() { OK(cudaFree(device)); }

  static std::vector<Value> random(size_t count) {
    std::vector<Value> values(count);
    for (Value &value : values) value = Value(below(7) - 3.0, IS_COMPLEX<T> ? below(7) - 3.0 : 0);
    return values;
  }

  void send() {
    std::vector<T> host;
    for (Value &value : values) {
      host.push_back(make<T>(value));
      value = valueOf(host.back());
    }
    RUN(cublasSetVector(host.size(), sizeof(T), host.data(), 1, device, 1));
  }

  void fill(Value value) {
    values.assign(values.size(), value);
    send();
  }

  std::vector<Value> received() const {
    std::vector<T> host(values.size());
    RUN(cublasGetVector(host.size(), sizeof(T), device, 1, host.data(), 1));
    std::vector<Value> got;
    for (T element : host) got.push_back(valueOf(element));
    return got;
  }

  // Compares every element, so the gaps between columns must be untouched too.
  bool isRight(double tolerance = 0) const {
    std::vector<Value> got = received();
    for (size_t i = 0; i < got.size(); i++) {
      if (near(got[i], as<T>(values[i]), tolerance)) continue;
      printf("element %zu of %zu, of %zu bytes, is %g%+gi and not %g%+gi\n", i, got.size(), sizeof(T),
             got[i].real(), got[i].imag(), values[i].real(), values[i].imag());
      return false;
    }
    return true;
  }
};

template <class T> struct Vector : Array<T> {
  int n, step;
  Vector(int n, int step) : Array<T>(n * abs(step) + 1), n(n), step(step) {}
  Value &operator[](int i) { return this->values[step < 0 ? (i + 1 - n) * step : i * step]; }
};

// A batch of matrices, which have these sizes after the operation.
template <class T> struct Matrices : Array<T> {
  cublasOperation_t op;
  int ld, stride, count;
  T **list;

  Matrices(cublasOperation_t op, int rows, int columns, int count = 1, int gap = 1)
      : Array<T>(size_t(count) * ((op ? columns : rows) + gap) * (op ? rows : columns)),
        op(op),
        ld((op ? columns : rows) + gap),
        stride(ld * (op ? rows : columns)),
        count(count) {
    std::vector<T *> starts;
    for (int i = 0; i < count; i++) starts.push_back(this->device + i * stride);
    OK(cudaMalloc(&list, count * sizeof(T *)));
    OK(cudaMemcpy(list, starts.data(), count * sizeof(T *), cudaMemcpyDefault));
  }
  ~Matrices() { OK(cudaFree(list)); }

  Value &at(int row, int column, int batch = 0) {
    return this->values[batch * stride + (op ? row * ld + column : column * ld + row)];
  }
  Value read(int row, int column, int batch = 0) {
    return op == CONJ ? conj(at(row, column, batch)) : at(row, column, batch);
  }
};

template <class A, class B> Value productAt(A &a, B &b, int row, int column, int k, int batch = 0) {
  Value sum = 0;
  for (int l = 0; l < k; l++) sum += a.read(row, l, batch) * b.read(l, column, batch);
  return sum;
}

inline bool scalarsOnDevice;

// Numbers that lie where the handle's pointer mode wants them.
template <class T> struct Scalars : Array<T> {
  std::vector<T> host;
  Scalars(std::initializer_list<Value> given) : Array<T>(std::vector<Value>(given)) {
    for (Value value : given) host.push_back(make<T>(value));
  }
  T *at(int i = 0) { return (scalarsOnDevice ? this->device : host.data()) + i; }
  Value operator[](int i) const { return scalarsOnDevice ? this->received()[i] : valueOf(host[i]); }
};

template <class Work> void inBothPointerModes(Work work) {
  for (bool onDevice : {true, false}) {
    scalarsOnDevice = onDevice;
    RUN(cublasSetPointerMode(handle, onDevice ? CUBLAS_POINTER_MODE_DEVICE : CUBLAS_POINTER_MODE_HOST));
    work();
  }
}

// The routines of one type under common names.
template <class T> struct Blas;
#define BLAS(T, R, P, p, RP, PR, u, c) \
  template <> struct Blas<T> { \
    using Real = R; \
    static constexpr auto amax = cublasI##p##amax, amin = cublasI##p##amin; \
    static constexpr auto asum = cublas##RP##asum, nrm2 = cublas##RP##nrm2; \
    static constexpr auto dotu = cublas##P##dot##u, dotc = cublas##P##dot##c; \
    static constexpr auto geru = cublas##P##ger##u, gerc = cublas##P##ger##c; \
    static constexpr auto realScal = cublas##PR##scal; \
    static constexpr auto realRot = cublas##PR##rot; \
    ALIAS(P, axpy) ALIAS(P, copy) ALIAS(P, swap) ALIAS(P, scal) ALIAS(P, rot) ALIAS(P, rotg) \
    ALIAS(P, gemv) ALIAS(P, gemvBatched) ALIAS(P, gemvStridedBatched) ALIAS(P, trsv) ALIAS(P, gemm) \
    ALIAS(P, gemm_64) ALIAS(P, gemmBatched) ALIAS(P, gemmStridedBatched) ALIAS(P, geam) ALIAS(P, syrk) \
    ALIAS(P, trsm) ALIAS(P, trsmBatched) ALIAS(P, getrfBatched) \
  };
#define ALIAS(P, name) static constexpr auto name = cublas##P##name;
BLAS(float, float, S, s, S, S, , )
BLAS(double, double, D, d, D, D, , )
BLAS(cuComplex, float, C, c, Sc, Cs, u, c)
BLAS(cuDoubleComplex, double, Z, z, Dz, Zd, u, c)
