// Intrinsics on two halfwords or four bytes of a word, and the dynamic-programming ones.
#pragma once

namespace __caraway {
template <class Lane> __CARAWAY_ANYWHERE int __lane(unsigned word, int index) {
  return Lane(word >> (8 * sizeof(Lane) * index));
}

template <class Lane> __CARAWAY_ANYWHERE unsigned __place(int value, int index) {
  return unsigned(std::make_unsigned_t<Lane>(value)) << (8 * sizeof(Lane) * index);
}

template <class Lane> __CARAWAY_ANYWHERE int __saturate(int value) {
  constexpr int low = std::numeric_limits<Lane>::min(), high = std::numeric_limits<Lane>::max();
  return value < low ? low : value > high ? high : value;
}
}  // namespace __caraway

// Each expression sees one lane of each operand, widened to int, as x and y.
#define __CARAWAY_LANES(name, T, parameters, second, term) \
  __CARAWAY_INTRINSIC unsigned name parameters { \
    using Lane = T; \
    unsigned result = 0; \
    _Pragma("unroll") for (int i = 0; i < 4 / sizeof(Lane); ++i) { \
      int x = __caraway::__lane<Lane>(a, i), y = __caraway::__lane<Lane>(second, i); \
      result += term; \
    } \
    return result; \
  }
#define __CARAWAY_SIMD(name, sign, parameters, second, term) \
  __CARAWAY_LANES(name##2, sign short, parameters, second, term) \
  __CARAWAY_LANES(name##4, sign char, parameters, second, term)
#define __CARAWAY_SIMD1(name, value) \
  __CARAWAY_SIMD(name, signed, (unsigned a), 0, __caraway::__place<Lane>(value, i))
#define __CARAWAY_SIMD2(name, sign, value) \
  __CARAWAY_SIMD(name, sign, (unsigned a, unsigned b), b, __caraway::__place<Lane>(value, i))
#define __CARAWAY_SIMD_SIGNS(name, value) \
  __CARAWAY_SIMD2(name##s, signed, value) __CARAWAY_SIMD2(name##u, unsigned, value)
#define __CARAWAY_SIMD_ORDER(name, test) \
  __CARAWAY_SIMD_SIGNS(__vcmp##name, -(test)) __CARAWAY_SIMD_SIGNS(__vset##name, test)

__CARAWAY_SIMD1(__vabs, abs(x))
__CARAWAY_SIMD1(__vabsss, __caraway::__saturate<Lane>(abs(x)))
__CARAWAY_SIMD1(__vneg, -x)
__CARAWAY_SIMD1(__vnegss, __caraway::__saturate<Lane>(-x))
__CARAWAY_SIMD2(__vadd, unsigned, x + y)
__CARAWAY_SIMD2(__vaddss, signed, __caraway::__saturate<Lane>(x + y))
__CARAWAY_SIMD2(__vaddus, unsigned, __caraway::__saturate<Lane>(x + y))
__CARAWAY_SIMD2(__vsub, unsigned, x - y)
__CARAWAY_SIMD2(__vsubss, signed, __caraway::__saturate<Lane>(x - y))
__CARAWAY_SIMD2(__vsubus, unsigned, __caraway::__saturate<Lane>(x - y))
__CARAWAY_SIMD2(__vhaddu, unsigned, (x + y) >> 1)
__CARAWAY_SIMD2(__vcmpeq, unsigned, -(x == y))
__CARAWAY_SIMD2(__vcmpne, unsigned, -(x != y))
__CARAWAY_SIMD2(__vseteq, unsigned, x == y)
__CARAWAY_SIMD2(__vsetne, unsigned, x != y)
__CARAWAY_SIMD_SIGNS(__vabsdiff, abs(x - y))
__CARAWAY_SIMD_SIGNS(__vavg, (x + y + (x + y >= 0)) >> 1)
__CARAWAY_SIMD_SIGNS(__vmax, max(x, y))
__CARAWAY_SIMD_SIGNS(__vmin, min(x, y))
__CARAWAY_SIMD_ORDER(ge, x >= y)
__CARAWAY_SIMD_ORDER(gt, x > y)
__CARAWAY_SIMD_ORDER(le, x <= y)
__CARAWAY_SIMD_ORDER(lt, x < y)
__CARAWAY_SIMD(__vsads, signed, (unsigned a, unsigned b), b, abs(x - y))
__CARAWAY_SIMD(__vsadu, unsigned, (unsigned a, unsigned b), b, abs(x - y))

#define __CARAWAY_DPX(which, type, T, pick, add) \
  static __CARAWAY_ANYWHERE T __vi##which##3_##type(T a, T b, T c) { return pick(pick(a, b), c); } \
  static __CARAWAY_ANYWHERE T __viadd##which##_##type(T a, T b, T c) { return pick(T(add), c); }
#define __CARAWAY_DPX_RELU(which, type, T, pick, greater) \
  static __CARAWAY_ANYWHERE T __vi##which##_##type##_relu(T a, T b) { \
    return greater(pick(a, b), 0); \
  } \
  static __CARAWAY_ANYWHERE T __vi##which##3_##type##_relu(T a, T b, T c) { \
    return greater(__vi##which##3_##type(a, b, c), 0); \
  } \
  static __CARAWAY_ANYWHERE T __viadd##which##_##type##_relu(T a, T b, T c) { \
    return greater(__viadd##which##_##type(a, b, c), 0); \
  }
#define __CARAWAY_DPX_WINNER(which, sign, T, pickPair) \
  static __CARAWAY_ANYWHERE T __vib##which##_##sign##32(T a, T b, bool* firstWins) { \
    *firstWins = which(a, b) == a; \
    return which(a, b); \
  } \
  static __CARAWAY_ANYWHERE unsigned __vib##which##_##sign##16x2(unsigned a, unsigned b, \
                                                                 bool* high, bool* low) { \
    unsigned result = pickPair(a, b); \
    *high = (result ^ a) >> 16 == 0; \
    *low = (result ^ a) << 16 == 0; \
    return result; \
  }
#define __CARAWAY_DPX_FAMILY(which) \
  __CARAWAY_DPX(which, s32, int, which, unsigned(a) + b) \
  __CARAWAY_DPX(which, u32, unsigned, which, a + b) \
  __CARAWAY_DPX(which, s16x2, unsigned, __v##which##s2, __vadd2(a, b)) \
  __CARAWAY_DPX(which, u16x2, unsigned, __v##which##u2, __vadd2(a, b)) \
  __CARAWAY_DPX_RELU(which, s32, int, which, max) \
  __CARAWAY_DPX_RELU(which, s16x2, unsigned, __v##which##s2, __vmaxs2) \
  __CARAWAY_DPX_WINNER(which, s, int, __v##which##s2) \
  __CARAWAY_DPX_WINNER(which, u, unsigned, __v##which##u2)
__CARAWAY_DPX_FAMILY(max)
__CARAWAY_DPX_FAMILY(min)
