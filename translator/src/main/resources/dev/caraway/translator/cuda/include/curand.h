// cuRAND's host API, declared because programs that use only the device API often include it too.
#pragma once

typedef enum curandStatus { CURAND_STATUS_SUCCESS } curandStatus_t;
typedef enum curandRngType {
  CURAND_RNG_PSEUDO_DEFAULT,
  CURAND_RNG_PSEUDO_XORWOW,
  CURAND_RNG_PSEUDO_MRG32K3A,
  CURAND_RNG_PSEUDO_MTGP32,
  CURAND_RNG_PSEUDO_MT19937,
  CURAND_RNG_PSEUDO_PHILOX4_32_10,
  CURAND_RNG_QUASI_DEFAULT,
  CURAND_RNG_QUASI_SOBOL32,
  CURAND_RNG_QUASI_SOBOL64
} curandRngType_t;
typedef struct curandGenerator_st* curandGenerator_t;

#define __CARAWAY_CURAND(name) curandStatus_t curand##name(__CARAWAY_ANY_ARGUMENTS);
__CARAWAY_CURAND(CreateGenerator)
__CARAWAY_CURAND(CreateGeneratorHost)
__CARAWAY_CURAND(DestroyGenerator)
__CARAWAY_CURAND(SetStream)
__CARAWAY_CURAND(SetPseudoRandomGeneratorSeed)
__CARAWAY_CURAND(SetGeneratorOffset)
__CARAWAY_CURAND(SetQuasiRandomGeneratorDimensions)
__CARAWAY_CURAND(Generate)
__CARAWAY_CURAND(GenerateLongLong)
__CARAWAY_CURAND(GenerateUniform)
__CARAWAY_CURAND(GenerateUniformDouble)
__CARAWAY_CURAND(GenerateNormal)
__CARAWAY_CURAND(GenerateNormalDouble)
__CARAWAY_CURAND(GenerateLogNormal)
__CARAWAY_CURAND(GenerateLogNormalDouble)
__CARAWAY_CURAND(GeneratePoisson)
__CARAWAY_CURAND(GenerateSeeds)
