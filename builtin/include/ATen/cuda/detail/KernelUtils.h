/* Grid-stride loops. Many projects define these themselves, so no other header does. */
#pragma once
#include <ATen/ATen.h>

#define CUDA_KERNEL_LOOP_TYPE(i, n, Index) \
    for (Index i = (int64_t)blockIdx.x * blockDim.x + threadIdx.x; i < (n); \
        i += blockDim.x * gridDim.x)
#define CUDA_KERNEL_LOOP(i, n) CUDA_KERNEL_LOOP_TYPE(i, n, int)
