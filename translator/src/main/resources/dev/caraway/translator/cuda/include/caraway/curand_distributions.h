// Uniform, normal and log-normal deviates. How many words each takes is part of the sequence.
#pragma once

namespace __caraway {
// All of these lie in (0, 1].
__CARAWAY_ANYWHERE float __unit_float(unsigned __word) { return __word * 0x1p-32f + 0x1p-33f; }
__CARAWAY_ANYWHERE double __unit_double(unsigned __low, unsigned __high) {
  return (__low ^ (unsigned long long)__high << 21) * 0x1p-53 + 0x1p-54;
}

__CARAWAY_ANYWHERE float2 __box_muller(float __unit, float __angle) {
  float __radius = sqrtf(-2 * logf(__unit));
  return {__sinf(__angle) * __radius, __cosf(__angle) * __radius};
}
__CARAWAY_ANYWHERE double2 __box_muller(double __unit, double __turns) {
  double __radius = sqrt(-2 * log(__unit));
  return {sinpi(2 * __turns) * __radius, cospi(2 * __turns) * __radius};
}
__CARAWAY_ANYWHERE float2 __normal_pair(unsigned __a, unsigned __b) {
  constexpr float __step = CURAND_2PI * 0x1p-32f;
  return __box_muller(__unit_float(__a), __b * __step + __step / 2);
}
__CARAWAY_ANYWHERE double2 __normal_pair(uint4 __w) {
  return __box_muller(__unit_double(__w.x, __w.y), __unit_double(__w.z, __w.w));
}
}  // namespace __caraway

__CARAWAY_ANYWHERE float curand_uniform(curandStateXORWOW* __s) {
  return __caraway::__unit_float(curand(__s));
}
__CARAWAY_ANYWHERE double curand_uniform_double(curandStateXORWOW* __s) {
  unsigned __low = curand(__s);
  return __caraway::__unit_double(__low, curand(__s));
}
__CARAWAY_ANYWHERE float2 curand_normal2(curandStateXORWOW* __s) {
  unsigned __first = curand(__s);
  return __caraway::__normal_pair(__first, curand(__s));
}
__CARAWAY_ANYWHERE double2 curand_normal2_double(curandStateXORWOW* __s) {
  return __caraway::__normal_pair(uint4{curand(__s), curand(__s), curand(__s), curand(__s)});
}

__CARAWAY_ANYWHERE float curand_uniform(curandStatePhilox4_32_10* __s) {
  return __caraway::__unit_float(curand(__s));
}
__CARAWAY_ANYWHERE double curand_uniform_double(curandStatePhilox4_32_10* __s) {
  return curand(__s) * 0x1p-32 + 0x1p-32;
}
__CARAWAY_ANYWHERE float4 curand_uniform4(curandStatePhilox4_32_10* __s) {
  using __caraway::__unit_float;
  uint4 __w = curand4(__s);
  return {__unit_float(__w.x), __unit_float(__w.y), __unit_float(__w.z), __unit_float(__w.w)};
}
__CARAWAY_ANYWHERE double2 curand_uniform2_double(curandStatePhilox4_32_10* __s) {
  uint4 __w = curand4(__s);
  return {__caraway::__unit_double(__w.x, __w.y), __caraway::__unit_double(__w.z, __w.w)};
}
__CARAWAY_ANYWHERE float2 curand_normal2(curandStatePhilox4_32_10* __s) {
  unsigned __first = curand(__s);
  return __caraway::__normal_pair(__first, curand(__s));
}
__CARAWAY_ANYWHERE double2 curand_normal2_double(curandStatePhilox4_32_10* __s) {
  return __caraway::__normal_pair(curand4(__s));
}
__CARAWAY_ANYWHERE float4 curand_normal4(curandStatePhilox4_32_10* __s) {
  uint4 __w = curand4(__s);
  float2 __a = __caraway::__normal_pair(__w.x, __w.y), __b = __caraway::__normal_pair(__w.z, __w.w);
  return {__a.x, __a.y, __b.x, __b.y};
}
__CARAWAY_ANYWHERE float4 curand_log_normal4(curandStatePhilox4_32_10* __s, float __mean,
                                             float __deviation) {
  float4 __n = curand_normal4(__s);
  return {expf(__mean + __deviation * __n.x), expf(__mean + __deviation * __n.y),
          expf(__mean + __deviation * __n.z), expf(__mean + __deviation * __n.w)};
}
#define __CARAWAY_FOUR_DOUBLES(name) \
  __CARAWAY_ANYWHERE double4 curand_##name##4_double(curandStatePhilox4_32_10 * __s) { \
    double2 __a = curand_##name##2_double(__s), __b = curand_##name##2_double(__s); \
    return {__a.x, __a.y, __b.x, __b.y}; \
  }
__CARAWAY_FOUR_DOUBLES(uniform)
__CARAWAY_FOUR_DOUBLES(normal)

__CARAWAY_ANYWHERE double curand_uniform_double(curandStateMRG32k3a* __s) {
  return curand_MRG32k3a(__s) * __caraway::__mrg_to_unit;
}
__CARAWAY_ANYWHERE float curand_uniform(curandStateMRG32k3a* __s) {
  return curand_uniform_double(__s);
}
__CARAWAY_ANYWHERE float2 curand_normal2(curandStateMRG32k3a* __s) {
  float __first = curand_uniform(__s);
  return __caraway::__box_muller(__first, curand_uniform(__s) * CURAND_2PI);
}
__CARAWAY_ANYWHERE double2 curand_normal2_double(curandStateMRG32k3a* __s) {
  double __first = curand_uniform_double(__s);
  return __caraway::__box_muller(__first, curand_uniform_double(__s));
}

// A state's flag tells which distribution its spare value belongs to.
#define __CARAWAY_FROM_PAIRS(State, T, suffix) \
  __CARAWAY_ANYWHERE T curand_normal##suffix(State* __s) { \
    if (__s->boxmuller_flag##suffix == 1) { \
      __s->boxmuller_flag##suffix = 0; \
      return __s->boxmuller_extra##suffix; \
    } \
    T##2 __pair = curand_normal2##suffix(__s); \
    __s->boxmuller_flag##suffix = 1; \
    __s->boxmuller_extra##suffix = __pair.y; \
    return __pair.x; \
  } \
  __CARAWAY_ANYWHERE T##2 curand_log_normal2##suffix(State* __s, T __mean, T __deviation) { \
    T##2 __pair = curand_normal2##suffix(__s); \
    return {exp(__mean + __deviation * __pair.x), exp(__mean + __deviation * __pair.y)}; \
  } \
  __CARAWAY_ANYWHERE T curand_log_normal##suffix(State* __s, T __mean, T __deviation) { \
    if (__s->boxmuller_flag##suffix == 2) { \
      __s->boxmuller_flag##suffix = 0; \
      return __s->boxmuller_extra##suffix; \
    } \
    T##2 __pair = curand_log_normal2##suffix(__s, __mean, __deviation); \
    __s->boxmuller_flag##suffix = 2; \
    __s->boxmuller_extra##suffix = __pair.y; \
    return __pair.x; \
  }
#define __CARAWAY_DISTRIBUTIONS(State) \
  __CARAWAY_FROM_PAIRS(State, float, ) \
  __CARAWAY_FROM_PAIRS(State, double, _double) \
  __CARAWAY_DEVICE unsigned curand_poisson(State*, double) { \
    __CARAWAY_REFUSE(the_Poisson_distribution); \
    return 0; \
  }
__CARAWAY_DISTRIBUTIONS(curandStateXORWOW)
__CARAWAY_DISTRIBUTIONS(curandStatePhilox4_32_10)
__CARAWAY_DISTRIBUTIONS(curandStateMRG32k3a)
