// Settings, copies, statuses, streams and threads.
#pragma once
#include <thread>

#include "arrays.h"

inline void checkBadArguments() {
  Array<float> array(64);
  float *p = array.device, one = 1;
  const cublasFillMode_t lower = CUBLAS_FILL_MODE_LOWER;
  const cublasDiagType_t unit = CUBLAS_DIAG_UNIT;
  GIVES(NOT_INITIALIZED, cublasSgemm(nullptr, N, N, 2, 2, 2, &one, p, 2, p, 2, &one, p, 2));
  GIVES(INVALID_VALUE, cublasSgemm(handle, N, N, -1, 2, 2, &one, p, 2, p, 2, &one, p, 2));
  GIVES(INVALID_VALUE, cublasSgemm(handle, N, N, 2, 2, -1, &one, p, 2, p, 2, &one, p, 2));
  GIVES(INVALID_VALUE, cublasSgemm(handle, TR, N, 2, 2, 3, &one, p, 2, p, 3, &one, p, 2));
  GIVES(INVALID_VALUE, cublasSgemm(handle, N, N, 0, 2, 2, &one, p, 1, p, 2, &one, p, 0));
  GIVES(INVALID_VALUE, cublasSgemm(handle, N, N, 2, 2, 2, nullptr, p, 2, p, 2, &one, p, 2));
  GIVES(INVALID_VALUE, cublasSgemmStridedBatched(handle, N, N, 2, 2, 2, &one, p, 2, 4, p, 2, 4, &one, p, 2, 4, -1));
  GIVES(INVALID_VALUE, cublasSgemv(handle, TR, 3, 2, &one, p, 2, p, 1, &one, p, 1));
  GIVES(INVALID_VALUE, cublasSger(handle, 2, 2, &one, p, 1, p, 0, p, 2));
  GIVES(INVALID_VALUE, cublasStrsv(handle, lower, N, unit, 2, p, 2, p, 0));
  GIVES(INVALID_VALUE, cublasStrsm(handle, CUBLAS_SIDE_RIGHT, lower, N, unit, 2, 3, &one, p, 2, p, 2));
  GIVES(INVALID_VALUE, cublasSsyrk(handle, lower, N, 3, 2, &one, p, 3, &one, p, 2));
  GIVES(INVALID_VALUE, cublasSgeam(handle, TR, N, 2, 2, &one, p, 2, &one, p + 8, 2, p, 2));
  GIVES(INVALID_VALUE, cublasSnrm2(handle, 2, p, 1, nullptr));
  GIVES(INVALID_VALUE, cublasSetVector(1, sizeof one, &one, 0, p, 1));
  GIVES(NOT_SUPPORTED, cublasGemmEx(handle, N, N, 2, 2, 2, &one, p, CUDA_R_32F, 2, p, CUDA_R_16F, 2, &one, p,
                                    CUDA_R_32F, 2, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  EXPECT(array.isRight());
  EXPECT(std::string(cublasGetStatusName(CUBLAS_STATUS_INVALID_VALUE)) == "CUBLAS_STATUS_INVALID_VALUE");
}

// NVIDIA's library allows these, although its manual does not.
inline void checkLiberties() {
  Array<float> a(std::vector<Value>{1, 2, 3, 4}), x(std::vector<Value>{5}), y(std::vector<Value>{9, 10});
  const float one = 1;
  RUN(cublasSgemv(handle, N, 2, 2, &one, a.device, 2, x.device, 0, &one, y.device, 1));
  y.values = {29, 40};
  EXPECT(y.isRight());
  RUN(cublasSetWorkspace(handle, a.device + 1, 8));
  RUN(cublasSetStream(handle, nullptr));
}

inline void checkSettingsAndCopies(cudaStream_t stream) {
  int version, major;
  cublasMath_t math;
  cudaStream_t kept;
  RUN(cublasGetVersion(handle, &version));
  RUN(cublasGetProperty(MAJOR_VERSION, &major));
  RUN(cublasSetMathMode(handle, CUBLAS_PEDANTIC_MATH));
  RUN(cublasGetMathMode(handle, &math));
  RUN(cublasSetMathMode(handle, CUBLAS_DEFAULT_MATH));
  RUN(cublasGetStream(handle, &kept));
  EXPECT(version / 10000 == 13 && major == 13 && math == CUBLAS_PEDANTIC_MATH && kept == stream);

  Array<int> array(std::vector<Value>(8, 0));
  std::vector<int> host{1, 2, 3, 4, 5, 6};
  RUN(cublasSetMatrix(2, 2, sizeof(int), host.data(), 3, array.device, 4));
  RUN(cublasSetVectorAsync(2, sizeof(int), &host[2], 3, array.device + 2, 5, stream));
  RUN(cublasGetMatrixAsync(3, 2, sizeof(int), array.device + 1, 4, host.data(), 3, stream));
  OK(cudaStreamSynchronize(stream));
  EXPECT(host == std::vector<int>({2, 3, 0, 5, 0, 6}));
}

// With a workspace and without one, a graph repeats what was captured.
inline void checkCapture(cudaStream_t stream, size_t workspaceBytes) {
  const int n = 5000;
  Array<float> workspace(1 << 16), x(std::vector<Value>(n, 0)), dot(1);
  x.values[0] = x.values[n - 1] = 1;
  x.send();
  OK(cudaDeviceSynchronize());
  RUN(cublasSetStream(handle, stream));
  if (workspaceBytes) RUN(cublasSetWorkspace(handle, workspace.device, workspaceBytes));
  RUN(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  cudaGraph_t graph;
  cudaGraphExec_t launchable;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  RUN(cublasSdot(handle, n, x.device, 1, x.device, 1, dot.device));
  RUN(cublasSscal(handle, n, dot.device, x.device, 1));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&launchable, graph, 0));
  for (int i = 0; i < 2; i++) OK(cudaGraphLaunch(launchable, stream));
  OK(cudaStreamSynchronize(stream));
  x.values[0] = x.values[n - 1] = 16;
  EXPECT(x.isRight());
  OK(cudaGraphExecDestroy(launchable));
  OK(cudaGraphDestroy(graph));
  RUN(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  RUN(cublasSetStream(handle, nullptr));
}

inline void checkThreadsThatShareAHandle() {
  std::vector<std::thread> threads;
  for (int value = 1; value <= 3; value++) {
    threads.emplace_back([value] {
      Array<float> x(std::vector<Value>(5000, value));
      for (int i = 0; i < 10; i++) {
        float sum;
        RUN(cublasSasum(handle, 5000, x.device, 1, &sum));
        EXPECT(sum == 5000 * value);
      }
    });
  }
  for (std::thread &thread : threads) thread.join();
}

inline void checkHandles() {
  checkBadArguments();
  checkLiberties();
  checkThreadsThatShareAHandle();
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  RUN(cublasSetStream(handle, stream));
  checkSettingsAndCopies(stream);
  checkCapture(stream, 0);
  checkCapture(stream, 1 << 18);
  OK(cudaStreamDestroy(stream));
}
