/* What the floating-point types of 8, 6 and 4 bits have in common. */
#pragma once
#include <cuda_bf16.h>
#include <warplint/runtime_enums.h>

#define __WL_MINIFLOAT_STORAGE(fp, One, Two, Four) \
    typedef One __nv_##fp##_storage_t; \
    typedef Two __nv_##fp##x2_storage_t; \
    typedef Four __nv_##fp##x4_storage_t;

#ifdef __cplusplus
#define __WL_MINIFLOAT_TYPE(Name, Storage) \
    struct Name { \
        Name() = default; \
        template <class T> __WL_FN explicit Name(T); \
        template <class T> __WL_FN Name(T, T); \
        template <class T> __WL_FN explicit operator T() const; \
        Storage __x; \
    };
#define __WL_MINIFLOAT(fp, format) \
    __WL_MINIFLOAT_TYPE(__nv_##fp##_##format, __nv_##fp##_storage_t) \
    __WL_MINIFLOAT_TYPE(__nv_##fp##x2_##format, __nv_##fp##x2_storage_t) \
    __WL_MINIFLOAT_TYPE(__nv_##fp##x4_##format, __nv_##fp##x4_storage_t)
#else
#define __WL_MINIFLOAT(fp, format)
#endif

/* The trailing parameters give the format, and the rounding or saturation. */
#define __WL_MINIFLOAT_FROM(name, Storage, n, ...) \
    __WL_FN Storage __nv_cvt_float##n##_to_##name(float##n, __VA_ARGS__), \
        __nv_cvt_double##n##_to_##name(double##n, __VA_ARGS__), \
        __nv_cvt_halfraw##n##_to_##name(__half##n##_raw, __VA_ARGS__), \
        __nv_cvt_bfloat16raw##n##_to_##name(__nv_bfloat16##n##_raw, __VA_ARGS__);
#define __WL_MINIFLOAT_CONVERSIONS(fp, ...) \
    __WL_MINIFLOAT_FROM(fp, __nv_##fp##_storage_t, , __VA_ARGS__) \
    __WL_MINIFLOAT_FROM(fp##x2, __nv_##fp##x2_storage_t, 2, __VA_ARGS__) \
    __WL_FN __half_raw __nv_cvt_##fp##_to_halfraw(__nv_##fp##_storage_t, \
        __nv_##fp##_interpretation_t); \
    __WL_FN __half2_raw __nv_cvt_##fp##x2_to_halfraw2(__nv_##fp##x2_storage_t, \
        __nv_##fp##_interpretation_t);
