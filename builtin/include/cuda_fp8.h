/* Floating-point types of 8 bits. */
#pragma once
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__
#include <warplint/minifloat.h>

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;
__WL_MINIFLOAT_STORAGE(fp8, unsigned char, unsigned short, unsigned)
__WL_MINIFLOAT(fp8, e4m3)
__WL_MINIFLOAT(fp8, e5m2)
__WL_MINIFLOAT(fp8, e8m0)
__WL_MINIFLOAT_CONVERSIONS(fp8, __nv_saturation_t, __nv_fp8_interpretation_t)
__WL_MINIFLOAT_FROM(e8m0, __nv_fp8_storage_t, , __nv_saturation_t, enum cudaRoundMode)
__WL_MINIFLOAT_FROM(e8m0x2, __nv_fp8x2_storage_t, 2, __nv_saturation_t, enum cudaRoundMode)
__WL_FN __nv_fp8x2_storage_t __nv_cvt_bfloat162raw_to_e8m0x2(__nv_bfloat162_raw, __nv_saturation_t,
    enum cudaRoundMode);
__WL_FN __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t);
__WL_FN __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t);
