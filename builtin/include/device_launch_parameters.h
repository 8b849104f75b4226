/* A thread's place in its launch. The analysis knows these variables by name. */
#pragma once
#include <vector_types.h>

__WL_C_BEGIN
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
__WL_C_END
