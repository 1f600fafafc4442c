// What every kernel starts with.
#pragma OPENCL FP_CONTRACT OFF
#if FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double f64;
#else
typedef ulong f64;
#endif
#if FP16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#if ARM_DOT_PRODUCT && !DOT_PRODUCT
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_int8 : enable
#endif
#if SUB_GROUPS
// OpenCL C 3.0 may have sub-groups without the extension.
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#endif
#if FP64_ATOMIC_ADD && INT64_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#endif
#if INT64_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
