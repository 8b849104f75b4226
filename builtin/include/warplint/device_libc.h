/* The C library on the device: __device__ overloads beside the system's host functions, then the
 * standard headers that nvcc includes implicitly. The overloads come first, so that the standard
 * headers' using-declarations bring them into std. */
#pragma once
#include <warplint/base.h>

#define __WL_LIBM1(name) __device__ double name(double); __device__ float name##f(float);
#define __WL_LIBM2(name) \
    __device__ double name(double, double); __device__ float name##f(float, float);
#define __WL_LIBM_TO(R, name) __device__ R name(double); __device__ R name##f(float);
#define __WL_LIBM_WITH(name, T) \
    __device__ double name(double, T); __device__ float name##f(float, T);

extern "C" {
__WL_LIBM1(acos) __WL_LIBM1(acosh) __WL_LIBM1(asin) __WL_LIBM1(asinh) __WL_LIBM1(atan)
__WL_LIBM1(atanh) __WL_LIBM1(cbrt) __WL_LIBM1(ceil) __WL_LIBM1(cos) __WL_LIBM1(cosh)
__WL_LIBM1(erf) __WL_LIBM1(erfc) __WL_LIBM1(exp) __WL_LIBM1(exp10) __WL_LIBM1(exp2)
__WL_LIBM1(expm1) __WL_LIBM1(fabs) __WL_LIBM1(floor) __WL_LIBM1(j0) __WL_LIBM1(j1)
__WL_LIBM1(lgamma) __WL_LIBM1(log) __WL_LIBM1(log10) __WL_LIBM1(log1p) __WL_LIBM1(log2)
__WL_LIBM1(logb) __WL_LIBM1(nearbyint) __WL_LIBM1(rint) __WL_LIBM1(round) __WL_LIBM1(sin)
__WL_LIBM1(sinh) __WL_LIBM1(sqrt) __WL_LIBM1(tan) __WL_LIBM1(tanh) __WL_LIBM1(tgamma)
__WL_LIBM1(trunc) __WL_LIBM1(y0) __WL_LIBM1(y1)
__WL_LIBM2(atan2) __WL_LIBM2(copysign) __WL_LIBM2(fdim) __WL_LIBM2(fmax) __WL_LIBM2(fmin)
__WL_LIBM2(fmod) __WL_LIBM2(hypot) __WL_LIBM2(nextafter) __WL_LIBM2(pow) __WL_LIBM2(remainder)
__WL_LIBM_TO(int, ilogb) __WL_LIBM_TO(long, lrint) __WL_LIBM_TO(long, lround)
__WL_LIBM_TO(long long, llrint) __WL_LIBM_TO(long long, llround)
__WL_LIBM_WITH(frexp, int *) __WL_LIBM_WITH(ldexp, int) __WL_LIBM_WITH(scalbn, int)
__WL_LIBM_WITH(scalbln, long)
__device__ double fma(double, double, double), modf(double, double *), nan(const char *),
    remquo(double, double, int *), jn(int, double), yn(int, double);
__device__ float fmaf(float, float, float), modff(float, float *), nanf(const char *),
    remquof(float, float, int *), jnf(int, float), ynf(int, float);
__device__ void sincos(double, double *, double *), sincosf(float, float *, float *);
__device__ int abs(int), isnanf(float), isinff(float), finite(double), finitef(float),
    __isnan(double), __isnanf(float), __isinf(double), __isinff(float), __finite(double),
    __finitef(float), __signbit(double), __signbitf(float);
__device__ long labs(long), clock();
__device__ long long llabs(long long);

__device__ int printf(const char *, ...);
__device__ void *malloc(size_t), free(void *), *memcpy(void *, const void *, size_t),
    *memset(void *, int, size_t);
__device__ __attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned,
    const char *);
}

/* The overloads that the standard library does not make constexpr, and so keeps to the host. */
__device__ long abs(long);
__device__ long long abs(long long);
__device__ float frexp(float, int *), modf(float, float *), remquo(float, float, int *);

#include <limits.h>
#if __has_include(<cmath>)
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <assert.h>
#include <new>
#include <utility>
#endif
