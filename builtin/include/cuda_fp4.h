/* Floating-point types of 4 bits. */
#pragma once
#include <cuda_fp6.h>

typedef enum __nv_fp4_interpretation_t { __NV_E2M1 } __nv_fp4_interpretation_t;
__WL_MINIFLOAT_STORAGE(fp4, unsigned char, unsigned char, unsigned short)
__WL_MINIFLOAT(fp4, e2m1)
__WL_MINIFLOAT_CONVERSIONS(fp4, __nv_fp4_interpretation_t, enum cudaRoundMode)
