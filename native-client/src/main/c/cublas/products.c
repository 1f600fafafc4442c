// gemm, gemv, ger and syrk. Each is a product of views.
#include "blas/multiply.h"
#include "blas/types.h"
#include "blas/views.h"
#include "cublas/handle.h"

// What the forms of gemm and gemv have in common.
struct request {
  const void *alpha;
  struct operand a, b;
  const void *beta;
  struct operand c;
  long long batches;
  bool is_listed;
};

static cublasStatus_t multiply(struct call *call, struct product product, struct request request) {
  CHECK(request.batches >= 0);
  if (product.m == 0 || product.n == 0 || request.batches == 0) return CUBLAS_STATUS_SUCCESS;
  call->batches = request.batches;
  call->is_listed = request.is_listed;
  TRY(blas_scalar(call, request.alpha, call->scale, &product.alpha));
  TRY(blas_scalar(call, request.beta, call->scale, &product.beta));
  return blas_multiply(call, product);
}

static cublasStatus_t gemm(cublasHandle_t handle, cublasOperation_t op_a, cublasOperation_t op_b,
                           long long m, long long n, long long k, cublasComputeType_t arithmetic,
                           struct request request) {
  struct call call;
  struct product product = {.m = m, .n = n, .k = k};
  TRY(begin_call(handle, request.c.type, &call));
  TRY(view_matrix(request.a, op_a, m, k, &product.a));
  TRY(view_matrix(request.b, op_b, k, n, &product.b));
  TRY(view_matrix(request.c, CUBLAS_OP_N, m, n, &product.c));
  TRY(choose_product_types(&call, request.a.type, request.b.type, request.c.type, arithmetic));
  return multiply(&call, product, request);
}

static cublasStatus_t gemv(cublasHandle_t handle, cublasOperation_t operation, long long rows,
                           long long columns, struct request request) {
  struct call call;
  long long m = operation == CUBLAS_OP_N ? rows : columns;
  long long k = operation == CUBLAS_OP_N ? columns : rows;
  // Unlike gemm, it leaves the result alone if there are no terms.
  struct product product = {.m = m, .n = k > 0, .k = k};
  TRY(begin_call(handle, request.c.type, &call));
  TRY(view_matrix(request.a, operation, m, k, &product.a));
  // Against its manual, NVIDIA's library repeats one element of x for a step of 0.
  CHECK(request.c.step != 0);
  product.b = view_vector(request.b, k);
  product.c = view_vector(request.c, m);
  return multiply(&call, product, request);
}

static cublasStatus_t ger(cublasHandle_t handle, long long m, long long n, const void *alpha,
                          struct operand x, struct operand y, cublasOperation_t op_y,
                          struct operand a) {
  struct call call;
  struct product product = {view_vector(x, m),
                            applied(op_y, view_vector(y, n)),
                            .beta = blas_one(a.type, false),
                            .m = m,
                            .n = n,
                            .k = 1};
  TRY(begin_call(handle, a.type, &call));
  TRY(view_matrix(a, CUBLAS_OP_N, m, n, &product.c));
  CHECK(x.step != 0 && y.step != 0);
  TRY(blas_scalar(&call, alpha, a.type, &product.alpha));
  return blas_multiply(&call, product);
}

// A symmetric product conjugates nothing, whatever the operation.
static cublasStatus_t syrk(cublasHandle_t handle, cublasFillMode_t fill,
                           cublasOperation_t operation, long long n, long long k,
                           struct request request) {
  struct call call;
  struct product product = {.m = n, .n = n, .k = k};
  TRY(begin_call(handle, request.c.type, &call));
  CHECK(fill == CUBLAS_FILL_MODE_LOWER || fill == CUBLAS_FILL_MODE_UPPER);
  TRY(view_matrix(request.a, operation, n, k, &product.a));
  TRY(view_matrix(request.c, CUBLAS_OP_N, n, n, &product.c));
  product.a.is_conjugate = false;
  product.b = transposed(product.a);
  product.part = fill == CUBLAS_FILL_MODE_LOWER ? LOWER_TRIANGLE : UPPER_TRIANGLE;
  return multiply(&call, product, request);
}

// SgemmEx and CgemmEx read factors of their own type, which the result's must go with.
static cublasComputeType_t arithmetic_if(bool types_fit) {
  return types_fit ? CUBLAS_COMPUTE_32F : (cublasComputeType_t)0;
}

#define REQUEST(...) ((struct request){__VA_ARGS__})
#define GEMM_SHAPE(I) cublasOperation_t op_a, cublasOperation_t op_b, I m, I n, I k
#define GEMM(arithmetic, request) gemm(handle, op_a, op_b, m, n, k, arithmetic, request)
#define TYPED_GEMM(type, request) GEMM(natural_arithmetic(type), request)
#define GEMV_SHAPE(I) cublasOperation_t operation, I m, I n
#define TYPED_GEMV(type, request) gemv(handle, operation, m, n, request)

// Defines the single, listed and strided forms of gemm or gemv.
#define FORMS(I, w, single, name, T, type, SHAPE, RUN) \
  ROUTINE(single##w, \
          (SHAPE(I), const T *alpha, const T *a, I lda, const T *b, I ldb, const T *beta, T *c, \
           I ldc), \
          RUN(type, REQUEST(alpha, {a, type, lda}, {b, type, ldb}, beta, {c, type, ldc}, 1))) \
  ROUTINE(name##Batched##w, \
          (SHAPE(I), const T *alpha, const T *const *a, I lda, const T *const *b, I ldb, \
           const T *beta, T *const *c, I ldc, I count), \
          RUN(type, \
              REQUEST(alpha, {a, type, lda}, {b, type, ldb}, beta, {c, type, ldc}, count, true))) \
  ROUTINE(name##StridedBatched##w, \
          (SHAPE(I), const T *alpha, const T *a, I lda, long long a_stride, const T *b, I ldb, \
           long long b_stride, const T *beta, T *c, I ldc, long long c_stride, I count), \
          RUN(type, REQUEST(alpha, {a, type, lda, a_stride}, {b, type, ldb, b_stride}, beta, \
                            {c, type, ldc, c_stride}, count)))

#define PRODUCTS(I, w, P, T, type) \
  FORMS(I, w, P##gemm_v2, P##gemm, T, type, GEMM_SHAPE, TYPED_GEMM) \
  FORMS(I, w, P##gemv_v2, P##gemv, T, type, GEMV_SHAPE, TYPED_GEMV) \
  ROUTINE(P##syrk_v2##w, \
          (cublasFillMode_t fill, cublasOperation_t operation, I n, I k, const T *alpha, \
           const T *a, I lda, const T *beta, T *c, I ldc), \
          syrk(handle, fill, operation, n, k, \
               REQUEST(alpha, {a, type, lda}, {0}, beta, {c, type, ldc}, 1)))
ALL_TYPES(PRODUCTS)
EITHER_WIDTH(FORMS, Hgemm, Hgemm, __half_raw, CUDA_R_16F, GEMM_SHAPE, TYPED_GEMM)

#define GER(I, w, name, T, type, op_y) \
  ROUTINE(name##_v2##w, \
          (I m, I n, const T *alpha, const T *x, I incx, const T *y, I incy, T *a, I lda), \
          ger(handle, m, n, alpha, OPERAND(x, type, incx), OPERAND(y, type, incy), op_y, \
              OPERAND(a, type, lda)))
#define REAL_GER(I, w, P, T, type) GER(I, w, P##ger, T, type, CUBLAS_OP_T)
#define COMPLEX_GERS(I, w, P, T, type) \
  GER(I, w, P##geru, T, type, CUBLAS_OP_T) GER(I, w, P##gerc, T, type, CUBLAS_OP_C)
REAL_TYPES(REAL_GER)
COMPLEX_TYPES(COMPLEX_GERS)

#define EX_PRODUCT(I, T) \
  GEMM_SHAPE(I), const T *alpha, const EX(I, a), const EX(I, b), const T *beta, EX(I, c)
#define EX_REQUEST(...) REQUEST(alpha, GIVEN(a), GIVEN(b), beta, GIVEN(c), __VA_ARGS__)

// Every algorithm is ours.
#define CHOICES cublasComputeType_t arithmetic, __attribute__((unused)) cublasGemmAlgo_t algorithm
#define EX_GEMMS(I, w, ...) \
  ROUTINE(SgemmEx##w, (EX_PRODUCT(I, float)), \
          GEMM(arithmetic_if(c_type != CUDA_C_32F), EX_REQUEST(1))) \
  ROUTINE(CgemmEx##w, (EX_PRODUCT(I, cuComplex)), \
          GEMM(arithmetic_if(c_type == CUDA_C_32F), EX_REQUEST(1))) \
  ROUTINE(GemmEx##w, (EX_PRODUCT(I, void), CHOICES), GEMM(arithmetic, EX_REQUEST(1))) \
  ROUTINE(GemmBatchedEx##w, \
          (GEMM_SHAPE(I), const void *alpha, const void *const *a, cudaDataType a_type, I a_step, \
           const void *const *b, cudaDataType b_type, I b_step, const void *beta, void *const *c, \
           cudaDataType c_type, I c_step, I count, CHOICES), \
          GEMM(arithmetic, EX_REQUEST(count, true))) \
  ROUTINE(GemmStridedBatchedEx##w, \
          (GEMM_SHAPE(I), const void *alpha, const EX(I, a), long long a_stride, const EX(I, b), \
           long long b_stride, const void *beta, EX(I, c), long long c_stride, I count, CHOICES), \
          GEMM(arithmetic, \
               REQUEST(alpha, {a, a_type, a_step, a_stride}, {b, b_type, b_step, b_stride}, beta, \
                       {c, c_type, c_step, c_stride}, count)))
EITHER_WIDTH(EX_GEMMS, )
