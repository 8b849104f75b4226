/* What nvcc makes visible in every CUDA file before its first line. */
#pragma once
#pragma clang system_header

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif

#include <warplint/base.h>
#include <warplint/device_libc.h>
#include <cuda_runtime.h>
#include <warplint/nvcc.h>
#include <device_launch_parameters.h>
#include <warplint/device_math.h>
#include <warplint/device_intrinsics.h>
#include <warplint/device_atomics.h>
#include <warplint/device_textures.h>

/* clang turns <<<>>> into a call to one of these, by the toolkit version that it assumes. */
extern "C" __WL_FN unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
    cudaStream_t stream = 0);
extern "C" __WL_RUNTIME cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0,
    cudaStream_t stream = 0);
