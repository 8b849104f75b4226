/* Vector types, dim3 and their make_* functions. */
#pragma once
#define __VECTOR_TYPES_H__
#include <warplint/base.h>

#define __WL_VECTOR4(name, T, alignment) \
    typedef struct __WL_ALIGNED(alignment) name { T x, y, z, w; } name; \
    __WL_INLINE name make_##name(T x, T y, T z, T w) { name v = {x, y, z, w}; return v; }
#define __WL_VECTORS(name, T) \
    typedef struct name##1 { T x; } name##1; \
    typedef struct __WL_ALIGNED(2 * sizeof(T)) name##2 { T x, y; } name##2; \
    typedef struct name##3 { T x, y, z; } name##3; \
    __WL_INLINE name##1 make_##name##1(T x) { name##1 v = {x}; return v; } \
    __WL_INLINE name##2 make_##name##2(T x, T y) { name##2 v = {x, y}; return v; } \
    __WL_INLINE name##3 make_##name##3(T x, T y, T z) { name##3 v = {x, y, z}; return v; } \
    __WL_VECTOR4(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16)
#define __WL_WIDE_VECTORS(name, T) \
    __WL_VECTORS(name, T) __WL_VECTOR4(name##4_16a, T, 16) __WL_VECTOR4(name##4_32a, T, 32)

__WL_VECTORS(char, signed char)
__WL_VECTORS(uchar, unsigned char)
__WL_VECTORS(short, short)
__WL_VECTORS(ushort, unsigned short)
__WL_VECTORS(int, int)
__WL_VECTORS(uint, unsigned)
__WL_VECTORS(float, float)
__WL_WIDE_VECTORS(long, long)
__WL_WIDE_VECTORS(ulong, unsigned long)
__WL_WIDE_VECTORS(longlong, long long)
__WL_WIDE_VECTORS(ulonglong, unsigned long long)
__WL_WIDE_VECTORS(double, double)

typedef struct dim3 {
    unsigned x, y, z;
#ifdef __cplusplus
    __WL_INLINE dim3(unsigned vx = 1, unsigned vy = 1, unsigned vz = 1) : x(vx), y(vy), z(vz) {}
    __WL_INLINE dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __WL_INLINE operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;
