// cuRAND's device API for XORWOW, Philox and MRG32k3a, with its sequences and state layouts.
#pragma once
#define CURAND_KERNEL_H_
#include <curand.h>

#define CURAND_2POW32_INV 0x1p-32f
#define CURAND_2POW32_INV_DOUBLE 0x1p-32
#define CURAND_2POW53_INV_DOUBLE 0x1p-53
#define CURAND_2PI 6.2831855f

// Normal deviates come in pairs, and every state keeps the second for the next call.
#define __CARAWAY_SPARE_NORMALS \
  int boxmuller_flag, boxmuller_flag_double; \
  float boxmuller_extra; \
  double boxmuller_extra_double;

#include <caraway/curand_mrg32k3a.h>
#include <caraway/curand_philox.h>
#include <caraway/curand_xorwow.h>
#include <caraway/curand_distributions.h>

typedef curandStateXORWOW curandState, curandState_t;
