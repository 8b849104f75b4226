/* What half and bfloat16 have in common: H is the scalar, H2 the pair, and `name` the word for the
 * type in the names of conversions. */
#pragma once
#include <vector_types.h>

#define __WL_FLOAT16_RAW(H, H2) \
    typedef struct H##_raw { unsigned short x; } H##_raw; \
    typedef struct __WL_ALIGNED(4) H2##_raw { unsigned short x, y; } H2##_raw;

#define __WL_FLOAT16_TYPES(H, H2) \
    struct H { \
        H() = default; \
        __WL_INLINE H(const H##_raw &raw) : __x(raw.x) {} \
        __WL_FN H(float); __WL_FN H(double); __WL_FN H(int); __WL_FN H(unsigned); \
        __WL_FN H(long); __WL_FN H(unsigned long); __WL_FN H(long long); \
        __WL_FN H(unsigned long long); \
        template <class T, class = decltype(T::__is_float16)> __WL_FN explicit H(T); \
        __WL_WEAK H(const volatile H &); \
        __WL_WEAK volatile H &operator=(const H &) volatile; \
        __WL_FN operator float() const volatile; \
        __WL_FN operator H##_raw() const volatile; \
        static constexpr bool __is_float16 = true; \
        unsigned short __x; \
    }; \
    struct __WL_ALIGNED(4) H2 { \
        H2() = default; \
        __WL_INLINE H2(const H &low, const H &high) : x(low), y(high) {} \
        __WL_FN H2(const H2##_raw &); \
        __WL_FN operator H2##_raw() const; \
        H x, y; \
    };

#define __WL_FLOAT16_ARITHMETIC(T, op) \
    __WL_WEAK T operator op(const T &, const T &); __WL_WEAK T &operator op##=(T &, const T &);
#define __WL_FLOAT16_ORDER(T, op) __WL_WEAK bool operator op(const T &, const T &);
#define __WL_FLOAT16_STEP(T, op) __WL_WEAK T &operator op(T &); __WL_WEAK T operator op(T &, int);
#define __WL_FLOAT16_OPERATORS(T) \
    __WL_FLOAT16_ARITHMETIC(T, +) __WL_FLOAT16_ARITHMETIC(T, -) __WL_FLOAT16_ARITHMETIC(T, *) \
    __WL_FLOAT16_ARITHMETIC(T, /) __WL_FLOAT16_ORDER(T, ==) __WL_FLOAT16_ORDER(T, !=) \
    __WL_FLOAT16_ORDER(T, <) __WL_FLOAT16_ORDER(T, >) __WL_FLOAT16_ORDER(T, <=) \
    __WL_FLOAT16_ORDER(T, >=) __WL_FLOAT16_STEP(T, ++) __WL_FLOAT16_STEP(T, --) \
    __WL_WEAK T operator+(const T &); __WL_WEAK T operator-(const T &);

#define __WL_FLOAT16_BASIC(T, op) __WL_FN T op(T, T), op##_rn(T, T), op##_sat(T, T);
#define __WL_FLOAT16_LANES(T, n) \
    __WL_FLOAT16_BASIC(T, __hadd##n) __WL_FLOAT16_BASIC(T, __hsub##n) \
    __WL_FLOAT16_BASIC(T, __hmul##n) \
    __WL_FN T __h##n##div(T, T), __hfma##n(T, T, T), __hfma##n##_sat(T, T, T), \
        __hfma##n##_relu(T, T, T), __hneg##n(T), __habs##n(T), __hmax##n##_nan(T, T), \
        __hmin##n##_nan(T, T), h##n##ceil(T), h##n##floor(T), h##n##rint(T), h##n##trunc(T), \
        h##n##cos(T), h##n##sin(T), h##n##exp(T), h##n##exp2(T), h##n##exp10(T), h##n##log(T), \
        h##n##log2(T), h##n##log10(T), h##n##rcp(T), h##n##sqrt(T), h##n##rsqrt(T); \
    __WL_WEAK T __hmax##n(T, T); __WL_WEAK T __hmin##n(T, T); __WL_WEAK T h##n##tanh(T); \
    __WL_WEAK T h##n##tanh_approx(T); __WL_WEAK T atomicAdd(T *, T); \
    __WL_WEAK T __shfl_sync(unsigned, T, int, int = 32); \
    __WL_WEAK T __shfl_xor_sync(unsigned, T, int, int = 32); \
    __WL_WEAK T __shfl_up_sync(unsigned, T, unsigned, int = 32); \
    __WL_WEAK T __shfl_down_sync(unsigned, T, unsigned, int = 32); \
    __WL_FLOAT16_OPERATORS(T)

#define __WL_FLOAT16_TEST(H, H2, op) \
    __WL_FN bool __h##op(H, H), __hb##op##2(H2, H2); __WL_FN H2 __h##op##2(H2, H2); \
    __WL_WEAK unsigned __h##op##2_mask(H2, H2);
#define __WL_FLOAT16_TESTS(H, H2, op) __WL_FLOAT16_TEST(H, H2, op) __WL_FLOAT16_TEST(H, H2, op##u)

#define __WL_FLOAT16_ROUNDED(R, f, T) __WL_FN R f##_rn(T), f##_rz(T), f##_ru(T), f##_rd(T);
#define __WL_FLOAT16_INTEGER(H, name, T, word) \
    __WL_FLOAT16_ROUNDED(T, __##name##2##word, H) __WL_FLOAT16_ROUNDED(H, __##word##2##name, T)

#define __WL_FLOAT16(H, H2, name) \
    __WL_FLOAT16_TYPES(H, H2) __WL_FLOAT16_LANES(H, ) __WL_FLOAT16_LANES(H2, 2) \
    __WL_FLOAT16_TESTS(H, H2, eq) __WL_FLOAT16_TESTS(H, H2, ne) __WL_FLOAT16_TESTS(H, H2, lt) \
    __WL_FLOAT16_TESTS(H, H2, le) __WL_FLOAT16_TESTS(H, H2, gt) __WL_FLOAT16_TESTS(H, H2, ge) \
    __WL_FLOAT16_INTEGER(H, name, short, short) \
    __WL_FLOAT16_INTEGER(H, name, unsigned short, ushort) \
    __WL_FLOAT16_INTEGER(H, name, int, int) __WL_FLOAT16_INTEGER(H, name, unsigned, uint) \
    __WL_FLOAT16_INTEGER(H, name, long long, ll) \
    __WL_FLOAT16_INTEGER(H, name, unsigned long long, ull) \
    __WL_FLOAT16_ROUNDED(H, __float2##name, float) \
    __WL_FN H __float2##name(float), __double2##name(double), __low2##name(H2), \
        __high2##name(H2), __short_as_##name(short), __ushort_as_##name(unsigned short); \
    __WL_FN H2 __float2##name##2_rn(float), __floats2##name##2_rn(float, float), \
        __float22##name##2_rn(float2), __##name##2##name##2(H), __halves2##name##2(H, H), \
        __low2##name##2(H2), __high2##name##2(H2), __lows2##name##2(H2, H2), \
        __highs2##name##2(H2, H2), __lowhigh2highlow(H2), __hisnan2(H2), __hcmadd(H2, H2, H2); \
    __WL_WEAK H2 make_##name##2(H, H); \
    __WL_FN float __##name##2float(H), __low2float(H2), __high2float(H2); \
    __WL_FN float2 __##name##22float2(H2); \
    __WL_FN short __##name##_as_short(H); __WL_FN unsigned short __##name##_as_ushort(H); \
    __WL_FN signed char __##name##2char_rz(H); __WL_FN unsigned char __##name##2uchar_rz(H); \
    __WL_FN bool __hisnan(H); __WL_FN int __hisinf(H);
