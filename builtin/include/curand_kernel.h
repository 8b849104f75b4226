/* cuRAND's device states and distributions. */
#pragma once
#define CURAND_KERNEL_H_
#include <curand.h>

#define __WL_CURAND_STATE(Name, ...) typedef struct Name { __VA_ARGS__ } Name##_t;
#define __WL_CURAND_NORMALS \
    int boxmuller_flag, boxmuller_flag_double; float boxmuller_extra; double boxmuller_extra_double;
__WL_CURAND_STATE(curandStateXORWOW, unsigned d, v[5]; __WL_CURAND_NORMALS)
__WL_CURAND_STATE(curandStateMRG32k3a, unsigned s1[3], s2[3]; __WL_CURAND_NORMALS)
__WL_CURAND_STATE(curandStatePhilox4_32_10, uint4 ctr, output; uint2 key; unsigned STATE;
    __WL_CURAND_NORMALS)
__WL_CURAND_STATE(curandStateSobol32, unsigned i, x, c, direction_vectors[32];)
__WL_CURAND_STATE(curandStateScrambledSobol32, unsigned i, x, c, direction_vectors[32];)
__WL_CURAND_STATE(curandStateSobol64, unsigned long long i, x, c, direction_vectors[64];)
__WL_CURAND_STATE(curandStateScrambledSobol64, unsigned long long i, x, c, direction_vectors[64];)
typedef struct mtgp32_kernel_params mtgp32_kernel_params_t;
__WL_CURAND_STATE(curandStateMtgp32, unsigned s[1024]; int offset, pIdx; mtgp32_kernel_params_t *k;)
typedef struct curandStateXORWOW curandState, curandState_t;

#ifdef __cplusplus
template <class... Arguments> __WL_FN void curand_init(Arguments...);
template <class State> __WL_FN void skipahead(unsigned long long, State *);
template <class State> __WL_FN void skipahead_sequence(unsigned long long, State *);
template <class State> __WL_FN void skipahead_subsequence(unsigned long long, State *);

#define __WL_CURAND(R, name, ...) template <class State> __WL_FN R name(State *, ##__VA_ARGS__);
#define __WL_CURAND_REAL(name, n) \
    __WL_CURAND(float##n, curand_##name##n) __WL_CURAND(double##n, curand_##name##n##_double)
#define __WL_CURAND_REALS(n) \
    __WL_CURAND_REAL(uniform, n) __WL_CURAND_REAL(normal, n) \
    __WL_CURAND(float##n, curand_log_normal##n, float, float) \
    __WL_CURAND(double##n, curand_log_normal##n##_double, double, double)
__WL_CURAND_REALS() __WL_CURAND_REALS(2) __WL_CURAND_REALS(4)
__WL_CURAND(unsigned, curand) __WL_CURAND(uint4, curand4)
__WL_CURAND(unsigned, curand_poisson, double) __WL_CURAND(uint4, curand_poisson4, double)
__WL_CURAND(unsigned, curand_discrete, curandDiscreteDistribution_t)
__WL_FN unsigned long long curand(curandStateSobol64 *), curand(curandStateScrambledSobol64 *);
__WL_FN uint4 curand_Philox4x32_10(uint4, uint2);
#endif
