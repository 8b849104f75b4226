/* cuBLAS's first interface, in which calls take no handle. */
#pragma once
#include <cublas_v2.h>

typedef cublasStatus_t cublasStatus;
__WL_C_BEGIN
__WL_CUBLAS(Init) __WL_CUBLAS(Shutdown) __WL_CUBLAS(GetError) __WL_CUBLAS(Alloc) __WL_CUBLAS(Free)
__WL_C_END
