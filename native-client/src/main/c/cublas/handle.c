#include "cublas/handle.h"

#include <stdlib.h>

#include "blas/about.h"
#include "blas/views.h"

// The last four settings only permit what our kernels never do, so they are kept and not used.
struct cublasContext {
  cudaStream_t stream;
  void *workspace;
  size_t workspace_bytes;
  cublasPointerMode_t pointer_mode;
  cublasAtomicsMode_t atomics_mode;
  cublasMath_t math_mode;
  cublasEmulationStrategy_t emulation;
  int processors;
};

cublasStatus_t begin_call(cublasHandle_t handle, cudaDataType type, struct call *call) {
  REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED);
  *call = (struct call){.stream = handle->stream,
                        .workspace = handle->workspace,
                        .workspace_bytes = handle->workspace_bytes,
                        .scalars_on_device = handle->pointer_mode == CUBLAS_POINTER_MODE_DEVICE,
                        .in = type,
                        .out = type,
                        .scale = type,
                        .batches = 1};
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t view_matrix(struct operand given, cublasOperation_t operation, long long rows,
                           long long columns, struct matrix *view) {
  CHECK(is_operation(operation) && rows >= 0 && columns >= 0);
  CHECK(given.step >= 1 && given.step >= (operation == CUBLAS_OP_N ? rows : columns));
  *view =
      applied(operation, (struct matrix){(void *)given.data, 0, 1, given.step, given.batch_step});
  return CUBLAS_STATUS_SUCCESS;
}

struct matrix view_vector(struct operand given, long long n) {
  struct matrix view = column_of(given.data, n, given.step);
  view.batch_step = given.batch_step;
  return view;
}

cublasStatus_t cublasCreate_v2(cublasHandle_t *handle) {
  CHECK(handle);
  TRY(blas_check_device());
  *handle = calloc(1, sizeof **handle);
  return *handle ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_ALLOC_FAILED;
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED);
  free(handle);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void *workspace, size_t bytes) {
  REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED);
  // Against its manual, NVIDIA's library accepts any alignment.
  size_t padding = -(uintptr_t)workspace % 256;
  handle->workspace = padding < bytes ? (char *)workspace + padding : NULL;
  handle->workspace_bytes = padding < bytes ? bytes - padding : 0;
  return CUBLAS_STATUS_SUCCESS;
}

// As in cuBLAS, a workspace belongs to one stream.
cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
  TRY(cublasSetWorkspace_v2(handle, NULL, 0));
  handle->stream = stream;
  return CUBLAS_STATUS_SUCCESS;
}

#define GETTER(name, Type, field) \
  cublasStatus_t cublasGet##name(cublasHandle_t handle, Type *value) { \
    REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED); \
    CHECK(value); \
    *value = handle->field; \
    return CUBLAS_STATUS_SUCCESS; \
  }
#define SETTING(name, Type, field, is_valid) \
  GETTER(name, Type, field) \
  cublasStatus_t cublasSet##name(cublasHandle_t handle, Type value) { \
    REQUIRE(handle, CUBLAS_STATUS_NOT_INITIALIZED); \
    CHECK(is_valid); \
    handle->field = value; \
    return CUBLAS_STATUS_SUCCESS; \
  }

static bool is_math_mode(unsigned mode) {
  unsigned flags =
      CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION | CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH;
  return (mode & ~flags) <= CUBLAS_FP32_EMULATED_BF16X9_MATH;
}

GETTER(Stream_v2, cudaStream_t, stream)
SETTING(PointerMode_v2, cublasPointerMode_t, pointer_mode, value <= CUBLAS_POINTER_MODE_DEVICE)
SETTING(AtomicsMode, cublasAtomicsMode_t, atomics_mode, value <= CUBLAS_ATOMICS_ALLOWED)
SETTING(MathMode, cublasMath_t, math_mode, is_math_mode(value))
SETTING(EmulationStrategy, cublasEmulationStrategy_t, emulation,
        value <= CUBLAS_EMULATION_STRATEGY_EAGER)
SETTING(SmCountTarget, int, processors, value >= 0)

cublasStatus_t cublasGetVersion_v2(cublasHandle_t handle, int *version) {
  (void)handle;
  CHECK(version);
  *version = CUBLAS_VERSION;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetProperty(libraryPropertyType property, int *value) {
  return blas_property(property, value);
}

size_t cublasGetCudartVersion(void) { return CUDART_VERSION; }

const char *cublasGetStatusName(cublasStatus_t status) { return blas_status_name(status); }

const char *cublasGetStatusString(cublasStatus_t status) { return blas_status_text(status); }
