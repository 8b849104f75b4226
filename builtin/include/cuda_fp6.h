/* Floating-point types of 6 bits. */
#pragma once
#include <cuda_fp8.h>

typedef enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 } __nv_fp6_interpretation_t;
__WL_MINIFLOAT_STORAGE(fp6, unsigned char, unsigned short, unsigned)
__WL_MINIFLOAT(fp6, e2m3)
__WL_MINIFLOAT(fp6, e3m2)
__WL_MINIFLOAT_CONVERSIONS(fp6, __nv_fp6_interpretation_t, enum cudaRoundMode)
