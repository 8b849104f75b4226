/* The common part of cuFFT. */
#pragma once
#define _CUFFT_H_
#include <cuComplex.h>
#include <cuda_runtime.h>
#include <warplint/base.h>

typedef enum cufftResult_t {
    CUFFT_SUCCESS, CUFFT_INVALID_PLAN, CUFFT_ALLOC_FAILED, CUFFT_INVALID_TYPE, CUFFT_INVALID_VALUE,
    CUFFT_INTERNAL_ERROR, CUFFT_EXEC_FAILED, CUFFT_SETUP_FAILED, CUFFT_INVALID_SIZE,
    CUFFT_UNALIGNED_DATA, CUFFT_INVALID_DEVICE = 11, CUFFT_NO_WORKSPACE = 13, CUFFT_NOT_IMPLEMENTED,
    CUFFT_NOT_SUPPORTED = 16, CUFFT_MISSING_DEPENDENCY, CUFFT_NVRTC_FAILURE,
    CUFFT_NVJITLINK_FAILURE, CUFFT_NVSHMEM_FAILURE
} cufftResult;
typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
typedef enum cufftType_t {
    CUFFT_R2C = 42, CUFFT_C2R = 44, CUFFT_C2C = 41, CUFFT_D2Z = 106, CUFFT_Z2D = 108,
    CUFFT_Z2Z = 105
} cufftType;
typedef int cufftHandle;

#define CUFFT_FORWARD -1
#define CUFFT_INVERSE 1

#define __WL_CUFFT(name) cufftResult cufft##name __WL_UNCHECKED;
__WL_C_BEGIN
__WL_CUFFT(Plan1d) __WL_CUFFT(Plan2d) __WL_CUFFT(Plan3d) __WL_CUFFT(PlanMany) __WL_CUFFT(MakePlan1d)
__WL_CUFFT(MakePlan2d) __WL_CUFFT(MakePlan3d) __WL_CUFFT(MakePlanMany) __WL_CUFFT(MakePlanMany64)
__WL_CUFFT(GetSizeMany64) __WL_CUFFT(Estimate1d) __WL_CUFFT(Estimate2d) __WL_CUFFT(Estimate3d)
__WL_CUFFT(EstimateMany) __WL_CUFFT(Create) __WL_CUFFT(GetSize1d) __WL_CUFFT(GetSize2d)
__WL_CUFFT(GetSize3d) __WL_CUFFT(GetSizeMany) __WL_CUFFT(GetSize) __WL_CUFFT(SetWorkArea)
__WL_CUFFT(SetAutoAllocation) __WL_CUFFT(ExecC2C) __WL_CUFFT(ExecR2C) __WL_CUFFT(ExecC2R)
__WL_CUFFT(ExecZ2Z) __WL_CUFFT(ExecD2Z) __WL_CUFFT(ExecZ2D) __WL_CUFFT(SetStream)
__WL_CUFFT(Destroy) __WL_CUFFT(GetVersion)
__WL_C_END
