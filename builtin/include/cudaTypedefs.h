/* The types of the driver functions that programs look up at run time. */
#pragma once
#include <cuda.h>

#define __WL_DRIVER_POINTER(name) typedef CUresult (*PFN_##name) __WL_UNCHECKED;
__WL_DRIVER_POINTER(cuTensorMapEncodeTiled) __WL_DRIVER_POINTER(cuTensorMapEncodeTiled_v12000)
__WL_DRIVER_POINTER(cuTensorMapEncodeIm2col) __WL_DRIVER_POINTER(cuTensorMapEncodeIm2col_v12000)
