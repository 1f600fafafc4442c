// What every kernel starts with.
#pragma OPENCL FP_CONTRACT OFF
#if FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double f64;
#else
typedef ulong f64;
#endif
#if INT64_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
