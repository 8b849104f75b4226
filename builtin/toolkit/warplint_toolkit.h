/* The prelude when the toolkit's own headers are read, in place of warplint_prelude.h. */
#pragma once
#pragma clang system_header

#include <__clang_cuda_runtime_wrapper.h>

#include <assert.h>
#include <stdio.h>
#include <warplint_qualifiers.h>

#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDACC_EXTENDED_LAMBDA__ 1
