/* bfloat16 and its pair. */
#pragma once
#define __CUDA_BF16_H__
#include <cuda_fp16.h>

__WL_FLOAT16_RAW(__nv_bfloat16, __nv_bfloat162)

#ifdef __cplusplus
#define __CUDA_BF16_TYPES_EXIST__
extern "C++" {
__WL_FLOAT16(__nv_bfloat16, __nv_bfloat162, bfloat16)
}
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;

#define CUDART_ZERO_BF16 __ushort_as_bfloat16(0)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define CUDART_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define CUDART_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define CUDART_NAN_BF16 __ushort_as_bfloat16(0x7fff)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16(1)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#endif
