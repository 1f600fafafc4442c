// L'Ecuyer's MRG32k3a: the difference of two linear recurrences of order three.
#pragma once

typedef struct curandStateMRG32k3a {
  unsigned s1[3], s2[3];
  __CARAWAY_SPARE_NORMALS
} curandStateMRG32k3a_t;

namespace __caraway {
constexpr unsigned __mrg_modulus[2] = {4294967087, 4294944443};
constexpr double __mrg_to_unit = 2.3283065498378288e-10;

// For each recurrence, the matrices of 1, 2^76 and 2^127 steps.
enum __mrg_stride { __mrg_step, __mrg_subsequence, __mrg_sequence };
struct __mrg_matrix {
  unsigned __at[3][3];
};
constexpr unsigned __mrg_strides[2][3][3][3] = {{{{0, 1, 0}, {0, 0, 1}, {4294156359, 1403580, 0}},
                                                 {{82758667, 1871391091, 4127413238},
                                                  {3672831523, 69195019, 1871391091},
                                                  {3672091415, 3528743235, 69195019}},
                                                 {{2427906178, 3580155704, 949770784},
                                                  {226153695, 1230515664, 3580155704},
                                                  {1988835001, 986791581, 1230515664}}},
                                                {{{0, 1, 0}, {0, 0, 1}, {4293573854, 0, 527612}},
                                                 {{1511326704, 3759209742, 1610795712},
                                                  {4292754251, 1511326704, 3889917532},
                                                  {3859662829, 4292754251, 3708466080}},
                                                 {{1464411153, 277697599, 1610723613},
                                                  {32183930, 1464411153, 1022607788},
                                                  {2824425944, 32183930, 2093834863}}}};

template <int _Which>
__CARAWAY_ANYWHERE unsigned __mrg_dot(const unsigned (&__row)[3], unsigned __a, unsigned __b,
                                      unsigned __c) {
  constexpr unsigned long long __m = __mrg_modulus[_Which];
  return (1ull * __row[0] * __a % __m + 1ull * __row[1] * __b % __m + 1ull * __row[2] * __c % __m) %
         __m;
}

template <int _Which>
__CARAWAY_ANYWHERE void __mrg_jump(unsigned (&__v)[3], unsigned long long __count,
                                   __mrg_stride __stride) {
  __mrg_matrix __power = __bits<__mrg_matrix>(__mrg_strides[_Which][__stride]);
  for (; __count; __count >>= 1) {
    const __mrg_matrix __old = __power;
    const unsigned __a = __v[0], __b = __v[1], __c = __v[2];
#pragma unroll
    for (int __i = 0; __i < 3; ++__i) {
      if (__count & 1) __v[__i] = __mrg_dot<_Which>(__old.__at[__i], __a, __b, __c);
#pragma unroll
      for (int __j = 0; __j < 3; ++__j) {
        __power.__at[__i][__j] = __mrg_dot<_Which>(__old.__at[__i], __old.__at[0][__j],
                                                   __old.__at[1][__j], __old.__at[2][__j]);
      }
    }
  }
}

__CARAWAY_ANYWHERE void __mrg_skip(curandStateMRG32k3a* __s, unsigned long long __count,
                                   __mrg_stride __stride) {
  __mrg_jump<0>(__s->s1, __count, __stride);
  __mrg_jump<1>(__s->s2, __count, __stride);
}

template <int _Which> __CARAWAY_ANYWHERE unsigned __mrg_shift(unsigned (&__v)[3]) {
  unsigned __next = __mrg_dot<_Which>(__mrg_strides[_Which][__mrg_step][2], __v[0], __v[1], __v[2]);
  __v[0] = __v[1];
  __v[1] = __v[2];
  return __v[2] = __next;
}
}  // namespace __caraway

// A whole number from 1 to the first modulus.
__CARAWAY_ANYWHERE double curand_MRG32k3a(curandStateMRG32k3a* __s) {
  unsigned __a = __caraway::__mrg_shift<0>(__s->s1), __b = __caraway::__mrg_shift<1>(__s->s2);
  return __a > __b ? __a - __b : __a - __b + __caraway::__mrg_modulus[0];
}

__CARAWAY_ANYWHERE unsigned curand(curandStateMRG32k3a* __s) {
  return __double2uint_rz(curand_MRG32k3a(__s) * 1.000000048662);
}
__CARAWAY_ANYWHERE void skipahead(unsigned long long __count, curandStateMRG32k3a* __s) {
  __caraway::__mrg_skip(__s, __count, __caraway::__mrg_step);
}
__CARAWAY_ANYWHERE void skipahead_subsequence(unsigned long long __count,
                                              curandStateMRG32k3a* __s) {
  __caraway::__mrg_skip(__s, __count, __caraway::__mrg_subsequence);
}
__CARAWAY_ANYWHERE void skipahead_sequence(unsigned long long __count, curandStateMRG32k3a* __s) {
  __caraway::__mrg_skip(__s, __count, __caraway::__mrg_sequence);
}

__CARAWAY_ANYWHERE void curand_init(unsigned long long __seed, unsigned long long __subsequence,
                                    unsigned long long __offset, curandStateMRG32k3a* __s) {
  using __caraway::__mrg_modulus;
  unsigned long long __low = 12345ull * (__seed ? unsigned(__seed) ^ 0x55555555 : 1);
  unsigned long long __high = 12345ull * (__seed ? unsigned(__seed >> 32) ^ 0xaaaaaaaa : 1);
  *__s = {};
  __s->s1[0] = __s->s1[2] = __low % __mrg_modulus[0];
  __s->s1[1] = __high % __mrg_modulus[0];
  __s->s2[0] = __s->s2[2] = __high % __mrg_modulus[1];
  __s->s2[1] = __low % __mrg_modulus[1];
  skipahead_subsequence(__subsequence, __s);
  skipahead(__offset, __s);
}
