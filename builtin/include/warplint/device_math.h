/* The mathematical functions that CUDA adds to the C library's. */
#pragma once
#include <warplint/base.h>

/* These have bodies: they are the clamps that the analysis follows. */
#define __WL_MIN_MAX(R, A, B) \
    __WL_INLINE R min(A a, B b) { return (R)b < (R)a ? (R)b : (R)a; } \
    __WL_INLINE R max(A a, B b) { return (R)a < (R)b ? (R)b : (R)a; }
#define __WL_MIN_MAX_MIXED(Narrow, Wide) \
    __WL_MIN_MAX(Narrow, Narrow, Narrow) __WL_MIN_MAX(Wide, Wide, Wide) \
    __WL_MIN_MAX(Wide, Narrow, Wide) __WL_MIN_MAX(Wide, Wide, Narrow)
#define __WL_MIN_MAX_NAMED(prefix, T) \
    __WL_INLINE T prefix##min(T a, T b) { return b < a ? b : a; } \
    __WL_INLINE T prefix##max(T a, T b) { return a < b ? b : a; }
__WL_MIN_MAX_MIXED(int, unsigned)
__WL_MIN_MAX_MIXED(long, unsigned long)
__WL_MIN_MAX_MIXED(long long, unsigned long long)
__WL_MIN_MAX_MIXED(float, double)
__WL_MIN_MAX_NAMED(u, unsigned)
__WL_MIN_MAX_NAMED(ll, long long)
__WL_MIN_MAX_NAMED(ull, unsigned long long)

/* Newer C libraries have some of these too. */
#define __WL_MATH1(name) \
    __WL_WEAK double name(double); __WL_WEAK float name(float); __WL_WEAK float name##f(float); \
    template <class T, class = decltype(T() % 1)> __WL_FN double name(T);
__WL_MATH1(rsqrt) __WL_MATH1(rcbrt) __WL_MATH1(sinpi) __WL_MATH1(cospi) __WL_MATH1(erfinv)
__WL_MATH1(erfcinv) __WL_MATH1(erfcx) __WL_MATH1(normcdf) __WL_MATH1(normcdfinv)
__WL_MATH1(cyl_bessel_i0) __WL_MATH1(cyl_bessel_i1)
#define __WL_MATH_OF(T, suffix) \
    __WL_WEAK void sincospi##suffix(T, T *, T *); \
    __WL_FN T rhypot##suffix(T, T), fdivide##suffix(T, T), norm3d##suffix(T, T, T), \
        rnorm3d##suffix(T, T, T), norm4d##suffix(T, T, T, T), rnorm4d##suffix(T, T, T, T), \
        norm##suffix(int, const T *), rnorm##suffix(int, const T *);
__WL_MATH_OF(double, )
__WL_MATH_OF(float, f)
__WL_WEAK void sincos(float, float *, float *);
__WL_WEAK void sincospi(float, float *, float *);

/* glibc declares these names for the host, for its own use. */
extern "C" {
__device__ float __cosf(float), __sinf(float), __tanf(float), __tanhf(float), __expf(float),
    __exp10f(float), __logf(float), __log2f(float), __log10f(float), __powf(float, float);
__device__ void __sincosf(float, float *, float *);
}
__WL_FN float __fdividef(float, float), __saturatef(float), __frsqrt_rn(float);
__WL_WEAK float saturate(float);

#define __WL_ROUNDED(R, name, ...) \
    __WL_FN R name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), \
        name##_rd(__VA_ARGS__);
#define __WL_ROUNDED_ARITHMETIC(T, prefix) \
    __WL_ROUNDED(T, prefix##add, T, T) __WL_ROUNDED(T, prefix##sub, T, T) \
    __WL_ROUNDED(T, prefix##mul, T, T) __WL_ROUNDED(T, prefix##div, T, T) \
    __WL_ROUNDED(T, prefix##rcp, T) __WL_ROUNDED(T, prefix##sqrt, T)
#define __WL_ROUNDED_CONVERSIONS(T, name) \
    __WL_ROUNDED(T, __float2##name, float) __WL_ROUNDED(float, __##name##2float, T) \
    __WL_ROUNDED(T, __double2##name, double) __WL_ROUNDED(double, __##name##2double, T)
__WL_ROUNDED_ARITHMETIC(float, __f)
__WL_ROUNDED_ARITHMETIC(double, __d)
__WL_ROUNDED(float, __fmaf, float, float, float)
__WL_ROUNDED(float, __fmaf_ieee, float, float, float)
__WL_ROUNDED(double, __fma, double, double, double)
__WL_ROUNDED(float, __double2float, double)
__WL_ROUNDED(float2, __fadd2, float2, float2)
__WL_ROUNDED(float2, __fmul2, float2, float2)
__WL_ROUNDED(float2, __ffma2, float2, float2, float2)
__WL_ROUNDED_CONVERSIONS(int, int)
__WL_ROUNDED_CONVERSIONS(unsigned, uint)
__WL_ROUNDED_CONVERSIONS(long long, ll)
__WL_ROUNDED_CONVERSIONS(unsigned long long, ull)

__WL_FN int __float_as_int(float), __double2hiint(double), __double2loint(double);
__WL_FN unsigned __float_as_uint(float);
__WL_FN float __int_as_float(int), __uint_as_float(unsigned);
__WL_FN long long __double_as_longlong(double);
__WL_FN double __longlong_as_double(long long), __hiloint2double(int, int);
