// cuFFT's ways to make a plan, its work areas and streams, and its answers to bad arguments.
#include <cufftXt.h>

#include <cmath>
#include <thread>
#include <vector>

#include "../check.h"

#define GIVES(status, ...) RETURNS(CUFFT_##status, __VA_ARGS__)
#define DONE(...) GIVES(SUCCESS, __VA_ARGS__)

constexpr int POINTS = 2 * 3 * 67, BYTES = POINTS * sizeof(cufftComplex);

static cufftComplex *ones() {
  cufftComplex *data;
  OK(cudaMalloc(&data, BYTES));
  OK(cudaMemcpy(data, std::vector<cufftComplex>(POINTS, {1, 0}).data(), BYTES, cudaMemcpyDefault));
  return data;
}

// Frees the data, which must be `peak` at the start of each transform of `size` points, and else 0.
static void expectPeaks(cufftComplex *data, int size, float peak) {
  std::vector<cufftComplex> host(POINTS);
  OK(cudaMemcpy(host.data(), data, BYTES, cudaMemcpyDefault));
  for (int i = 0; i < POINTS; i++) {
    EXPECT(hypot(host[i].x - (i % size ? 0 : peak), host[i].y) < peak * 1e-5);
  }
  OK(cudaFree(data));
}

static void runAndDestroy(cufftHandle plan, int size) {
  cufftComplex *data = ones();
  DONE(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  expectPeaks(data, size, size);
  DONE(cufftDestroy(plan));
}

// Plans in one call, and then in steps with a work area of the program's.
#define CHECK_FORM(form, size, ...) \
  do { \
    cufftHandle plan; \
    size_t estimated, promised, needed, reported; \
    void *work; \
    DONE(cufftPlan##form(&plan, __VA_ARGS__)); \
    runAndDestroy(plan, size); \
    DONE(cufftEstimate##form(__VA_ARGS__, &estimated)); \
    DONE(cufftCreate(&plan)); \
    DONE(cufftSetAutoAllocation(plan, 0)); \
    DONE(cufftGetSize##form(plan, __VA_ARGS__, &promised)); \
    DONE(cufftMakePlan##form(plan, __VA_ARGS__, &needed)); \
    DONE(cufftGetSize(plan, &reported)); \
    EXPECT(reported == needed && promised >= needed); \
    OK(cudaMalloc(&work, needed)); \
    DONE(cufftSetWorkArea(plan, work)); \
    runAndDestroy(plan, size); \
    OK(cudaFree(work)); \
  } while (0)

static void checkForms() {
  int lengths[] = {3, 67};
  CHECK_FORM(1d, 67, 67, CUFFT_C2C, 6);
  CHECK_FORM(2d, POINTS, 6, 67, CUFFT_C2C);
  CHECK_FORM(3d, POINTS, 2, 67, 3, CUFFT_C2C);
  CHECK_FORM(Many, 201, 2, lengths, nullptr, 7, 7, nullptr, 7, 7, CUFFT_C2C, 2);

  cufftHandle plan;
  long long length = 6;
  size_t bytes;
  DONE(cufftCreate(&plan));
  DONE(cufftGetSizeMany64(plan, 1, &length, 0, 1, 0, 0, 1, 0, CUFFT_C2C, 67, &bytes));
  DONE(cufftXtGetSizeMany(plan, 1, &length, 0, 1, 0, CUDA_C_32F, 0, 1, 0, CUDA_C_32F, 67, &bytes,
                          CUDA_C_32F));
  DONE(cufftXtMakePlanMany(plan, 1, &length, 0, 1, 0, CUDA_C_32F, 0, 1, 0, CUDA_C_32F, 67, &bytes,
                           CUDA_C_32F));
  runAndDestroy(plan, 6);
}

// Capturing a transform does not run it, and the graph runs it each time.
static void checkCapture() {
  cufftHandle plan;
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cufftComplex *data = ones();
  OK(cudaStreamCreate(&stream));
  DONE(cufftPlan1d(&plan, 134, CUFFT_C2C, 3));
  DONE(cufftSetStream(plan, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  DONE(cufftExecC2C(plan, data, data, CUFFT_INVERSE));
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&runnable, graph, 0));
  for (int i = 0; i < 3; i++) OK(cudaGraphLaunch(runnable, stream));
  expectPeaks(data, 134, 134 * 134);
  OK(cudaGraphExecDestroy(runnable));
  OK(cudaGraphDestroy(graph));
  DONE(cufftDestroy(plan));
  OK(cudaStreamDestroy(stream));
}

static void checkThreads() {
  std::vector<std::thread> threads;
  for (int size : {2, 3, 67, 201}) {
    threads.emplace_back([size] {
      for (int i = 0; i < 5; i++) {
        cufftHandle plan;
        DONE(cufftPlan1d(&plan, size, CUFFT_C2C, POINTS / size));
        runAndDestroy(plan, size);
      }
    });
  }
  for (std::thread &thread : threads) thread.join();
}

static void checkBadArguments() {
  cufftHandle plan;
  size_t bytes;
  int lengths[] = {2, 2, 2, 2}, value;
  cufftComplex *data = ones();
  GIVES(INVALID_VALUE, cufftCreate(nullptr));
  GIVES(INVALID_VALUE, cufftPlan1d(nullptr, 8, CUFFT_C2C, 1));
  GIVES(INVALID_SIZE, cufftPlan1d(&plan, 0, CUFFT_C2C, 1));
  GIVES(INVALID_SIZE, cufftPlan1d(&plan, 8, CUFFT_C2C, 0));
  GIVES(INVALID_SIZE, cufftPlan2d(&plan, -1, 8, CUFFT_C2C));
  EXPECT(cufftPlan2d(&plan, 8, -1, CUFFT_R2C));
  EXPECT(cufftPlan1d(&plan, 8, cufftType(5), 1));
  EXPECT(cufftPlanMany(&plan, 4, lengths, 0, 1, 0, 0, 1, 0, CUFFT_C2C, 1));
  GIVES(INVALID_TYPE, cufftGetProperty(libraryPropertyType(3), &value));
  GIVES(INVALID_VALUE, cufftGetProperty(MAJOR_VERSION, nullptr));
  GIVES(INVALID_PLAN, cufftDestroy(0));
  DONE(cufftDestroy(CUFFT_PLAN_NULL));

  DONE(cufftCreate(&plan));
  EXPECT(cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  DONE(cufftSetAutoAllocation(plan, 0));
  DONE(cufftMakePlan1d(plan, POINTS, CUFFT_C2C, 1, &bytes));
  GIVES(INVALID_PLAN, cufftMakePlan1d(plan, POINTS, CUFFT_C2C, 1, &bytes));
  if (bytes) GIVES(NO_WORKSPACE, cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  DONE(cufftDestroy(plan));
  GIVES(INVALID_PLAN, cufftExecC2C(plan, data, data, CUFFT_FORWARD));
  GIVES(INVALID_PLAN, cufftSetStream(plan, 0));

  DONE(cufftPlan1d(&plan, 8, CUFFT_R2C, 1));
  GIVES(INVALID_VALUE, cufftExecR2C(plan, &data->y, data + 8));
  EXPECT(cufftExecZ2D(plan, (cufftDoubleComplex *)data, (double *)data));
  DONE(cufftDestroy(plan));
  expectPeaks(data, 1, 1);
}

// What NVIDIA's library does or lets pass, and ours refuses.
static void checkRefusals() {
#ifdef __CARAWAY_FFT_MANY
  cufftHandle plan;
  long long length = 8;
  size_t bytes;
  int devices[] = {0, 1};
  EXPECT(cufftPlan3d(&plan, 1 << 30, 1 << 30, 1 << 30, CUFFT_Z2Z));
  DONE(cufftPlan1d(&plan, 8, CUFFT_R2C, 1));
  GIVES(INVALID_VALUE, cufftExecR2C(plan, nullptr, ones()));
  DONE(cufftCreate(&plan));
  GIVES(NOT_SUPPORTED, cufftXtSetGPUs(plan, 2, devices));
  GIVES(NOT_SUPPORTED, cufftXtSetCallback(plan, nullptr, CUFFT_CB_LD_COMPLEX, nullptr));
  GIVES(NOT_SUPPORTED, cufftXtMakePlanMany(plan, 1, &length, 0, 1, 0, CUDA_C_16F, 0, 1, 0,
                                           CUDA_C_16F, 1, &bytes, CUDA_C_16F));
  DONE(cufftDestroy(plan));
#endif
}

int main() {
  int version, major;
  DONE(cufftGetVersion(&version));
  DONE(cufftGetProperty(MAJOR_VERSION, &major));
  EXPECT(version == CUFFT_VERSION && major == 12);
  checkForms();
  checkCapture();
  checkThreads();
  checkBadArguments();
  checkRefusals();
  puts("done");
}
