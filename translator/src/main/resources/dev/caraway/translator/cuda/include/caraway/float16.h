// All that the two 16-bit float formats share. It is included once for each, with the macros below
// describing the format. __CARAWAY_NAME(a, b) joins a, the format's name and b.
#include <caraway/float16_types.h>
#include <caraway/float16_conversions.h>
#include <caraway/float16_arithmetic.h>
#include <caraway/float16_operators.h>

#undef __CARAWAY_H
#undef __CARAWAY_H2
#undef __CARAWAY_RAW
#undef __CARAWAY_RAW2
#undef __CARAWAY_NAME
#undef __CARAWAY_BROADCAST
#undef __CARAWAY_PTX
#undef __CARAWAY_IS_BFLOAT
#undef __CARAWAY_ONE
#undef __CARAWAY_CONVERSIONS
#undef __CARAWAY_OPERATORS
#undef __CARAWAY_PAIR_OPERATORS
