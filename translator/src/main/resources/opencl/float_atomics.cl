// Atomic sums of cl_ext_float_atomics. As in PTX, they order no other access.

#if FP32_ATOMIC_ADD
inline float f32_atomic_add_global(volatile __global float *sum, float term) {
  return atomic_fetch_add_explicit((volatile __global atomic_float *)sum, term, memory_order_relaxed,
                                   memory_scope_device);
}

inline float f32_atomic_add_local(volatile __local float *sum, float term) {
  return atomic_fetch_add_explicit((volatile __local atomic_float *)sum, term, memory_order_relaxed,
                                   memory_scope_work_group);
}
#endif

#if FP64_ATOMIC_ADD && FP64
inline double f64_atomic_add_global(volatile __global double *sum, double term) {
  return atomic_fetch_add_explicit((volatile __global atomic_double *)sum, term, memory_order_relaxed,
                                   memory_scope_device);
}

inline double f64_atomic_add_local(volatile __local double *sum, double term) {
  return atomic_fetch_add_explicit((volatile __local atomic_double *)sum, term, memory_order_relaxed,
                                   memory_scope_work_group);
}
#endif
