/* The macros that nvcc defines whatever its flags are. CUDART_VERSION comes first. */
#pragma once

#undef __CUDACC_VER_MAJOR__
#undef __CUDACC_VER_MINOR__
#undef __CUDACC_VER_BUILD__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__
#if CUDART_VERSION >= 11050
#define __NVCC_DIAG_PRAGMA_SUPPORT__ 1
#endif

/* Where a compile command lacks the flag, the project's code is edited to ask for another name. */
#define __CUDACC_EXTENDED_LAMBDA__ 1

/* Here a lambda is an ordinary one, whatever its side. */
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
