/* Complex numbers for C. */
#pragma once
#define CU_COMPLEX_H_
#include <vector_types.h>

typedef float2 cuFloatComplex, cuComplex;
typedef double2 cuDoubleComplex;

#define __WL_COMPLEX(C, T, f) \
    __WL_INLINE C make_##C(T real, T imaginary) { C z = {real, imaginary}; return z; } \
    __WL_FN T cuCreal##f(C), cuCimag##f(C), cuCabs##f(C); \
    __WL_FN C cuConj##f(C), cuCadd##f(C, C), cuCsub##f(C, C), cuCmul##f(C, C), cuCdiv##f(C, C), \
        cuCfma##f(C, C, C);
__WL_COMPLEX(cuFloatComplex, float, f)
__WL_COMPLEX(cuDoubleComplex, double, )
__WL_FN cuComplex make_cuComplex(float, float), cuComplexDoubleToFloat(cuDoubleComplex);
__WL_FN cuDoubleComplex cuComplexFloatToDouble(cuFloatComplex);
