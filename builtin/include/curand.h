/* cuRAND's host API. */
#pragma once
#define CURAND_H_
#include <cuda_runtime.h>
#include <warplint/base.h>

typedef enum curandStatus {
    CURAND_STATUS_SUCCESS, CURAND_STATUS_VERSION_MISMATCH = 100, CURAND_STATUS_NOT_INITIALIZED,
    CURAND_STATUS_ALLOCATION_FAILED, CURAND_STATUS_TYPE_ERROR, CURAND_STATUS_OUT_OF_RANGE,
    CURAND_STATUS_LENGTH_NOT_MULTIPLE, CURAND_STATUS_DOUBLE_PRECISION_REQUIRED,
    CURAND_STATUS_LAUNCH_FAILURE = 201, CURAND_STATUS_PREEXISTING_FAILURE,
    CURAND_STATUS_INITIALIZATION_FAILED, CURAND_STATUS_ARCH_MISMATCH,
    CURAND_STATUS_INTERNAL_ERROR = 999
} curandStatus_t;
typedef enum curandRngType {
    CURAND_RNG_TEST, CURAND_RNG_PSEUDO_DEFAULT = 100, CURAND_RNG_PSEUDO_XORWOW,
    CURAND_RNG_PSEUDO_MRG32K3A = 121, CURAND_RNG_PSEUDO_MTGP32 = 141, CURAND_RNG_PSEUDO_MT19937,
    CURAND_RNG_PSEUDO_PHILOX4_32_10 = 161, CURAND_RNG_QUASI_DEFAULT = 200, CURAND_RNG_QUASI_SOBOL32,
    CURAND_RNG_QUASI_SCRAMBLED_SOBOL32, CURAND_RNG_QUASI_SOBOL64, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64
} curandRngType_t;
typedef enum curandOrdering {
    CURAND_ORDERING_PSEUDO_BEST = 100, CURAND_ORDERING_PSEUDO_DEFAULT,
    CURAND_ORDERING_PSEUDO_SEEDED, CURAND_ORDERING_PSEUDO_LEGACY, CURAND_ORDERING_PSEUDO_DYNAMIC,
    CURAND_ORDERING_QUASI_DEFAULT = 201
} curandOrdering_t;
typedef enum curandDirectionVectorSet {
    CURAND_DIRECTION_VECTORS_32_JOEKUO6 = 101, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6,
    CURAND_DIRECTION_VECTORS_64_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6
} curandDirectionVectorSet_t;
typedef unsigned curandDirectionVectors32_t[32];
typedef unsigned long long curandDirectionVectors64_t[64];
typedef struct curandGenerator_st *curandGenerator_t;
typedef struct curandDiscreteDistribution_st *curandDiscreteDistribution_t;

#define __WL_CURAND(name) curandStatus_t curand##name __WL_UNCHECKED;
__WL_C_BEGIN
__WL_CURAND(CreateGenerator) __WL_CURAND(CreateGeneratorHost) __WL_CURAND(DestroyGenerator)
__WL_CURAND(GetVersion) __WL_CURAND(GetProperty) __WL_CURAND(SetStream)
__WL_CURAND(SetPseudoRandomGeneratorSeed) __WL_CURAND(SetGeneratorOffset)
__WL_CURAND(SetGeneratorOrdering) __WL_CURAND(SetQuasiRandomGeneratorDimensions)
__WL_CURAND(Generate) __WL_CURAND(GenerateLongLong) __WL_CURAND(GenerateUniform)
__WL_CURAND(GenerateUniformDouble) __WL_CURAND(GenerateNormal) __WL_CURAND(GenerateNormalDouble)
__WL_CURAND(GenerateLogNormal) __WL_CURAND(GenerateLogNormalDouble)
__WL_CURAND(CreatePoissonDistribution) __WL_CURAND(DestroyDistribution) __WL_CURAND(GeneratePoisson)
__WL_CURAND(GeneratePoissonMethod) __WL_CURAND(GenerateBinomial) __WL_CURAND(GenerateBinomialMethod)
__WL_CURAND(GenerateSeeds) __WL_CURAND(GetDirectionVectors32) __WL_CURAND(GetScrambleConstants32)
__WL_CURAND(GetDirectionVectors64) __WL_CURAND(GetScrambleConstants64)
__WL_C_END
