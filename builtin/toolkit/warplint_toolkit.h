/* The prelude when the toolkit's own headers are read, in place of warplint_prelude.h. */
#pragma once
#pragma clang system_header

/* clang's built-in variables have properties for members, which libclang hides. */
#define threadIdx __wl_clang_threadIdx
#define blockIdx __wl_clang_blockIdx
#define blockDim __wl_clang_blockDim
#define gridDim __wl_clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim

/* clang would read this header of cuRAND with its own types for two of those variables. */
#define CURAND_MTGP32_KERNEL_H
#include <__clang_cuda_runtime_wrapper.h>
#undef CURAND_MTGP32_KERNEL_H

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

/* Their inline namespace is named after the targets, and one precompiled header serves them all. */
#define CUB_DISABLE_NAMESPACE_MAGIC
#define CUB_IGNORE_NAMESPACE_MAGIC_ERROR
#define THRUST_DISABLE_ABI_NAMESPACE
#define THRUST_IGNORE_ABI_NAMESPACE_ERROR

#include <assert.h>
#include <stdio.h>
#include <warplint_qualifiers.h>

/* The project's code is read as for the version that its build names, whichever is installed. */
#ifdef __WL_TOOLKIT
#undef CUDA_VERSION
#undef CUDART_VERSION
#define CUDA_VERSION __WL_TOOLKIT
#define CUDART_VERSION __WL_TOOLKIT
#endif
#include <warplint/nvcc.h>

/* nvcc lets the host call these too; clang's own are for the device. */
#define __WL_CLAMPS(R, A, B) \
    __host__ inline R min(A a, B b) { return (R)b < (R)a ? (R)b : (R)a; } \
    __host__ inline R max(A a, B b) { return (R)a < (R)b ? (R)b : (R)a; }
#define __WL_CLAMP_PAIR(A, B) \
    __WL_CLAMPS(A, A, A) __WL_CLAMPS(B, B, B) __WL_CLAMPS(B, A, B) __WL_CLAMPS(B, B, A)
__WL_CLAMP_PAIR(int, unsigned)
__WL_CLAMP_PAIR(long, unsigned long)
__WL_CLAMP_PAIR(long long, unsigned long long)
__WL_CLAMP_PAIR(float, double)
