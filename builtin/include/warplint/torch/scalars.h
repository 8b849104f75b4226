/* PyTorch's element types. */
#pragma once
#include <cmath>
#include <complex>
#include <cstdint>
#include <cuda_fp8.h>
#include <limits>
#include <type_traits>
#include <warplint/torch/macros.h>

namespace c10 {
/* Arithmetic with itself or an integer keeps the type; the rest goes through float. */
template <class T, class A, class B>
constexpr bool __keeps = __is_same(A, T) ? __is_same(B, T) || std::is_integral<B>::value
    : __is_same(B, T) && std::is_integral<A>::value;
#define __WL_TORCH_FLOAT(Name, Bits, ...) \
    struct Name { \
        struct from_bits_t {}; \
        static __WL_INLINE from_bits_t from_bits() { return {}; } \
        Name() = default; \
        __WL_INLINE Name(Bits bits, from_bits_t) : x(bits) {} \
        __WL_FN Name(float); \
        __WL_FN operator float() const; \
        __WL_FN Name &operator+=(float), &operator-=(float), &operator*=(float), \
            &operator/=(float); \
        __VA_ARGS__ \
        Bits x; \
    }; \
    __WL_TORCH_OPERATOR(Name, +) __WL_TORCH_OPERATOR(Name, -) __WL_TORCH_OPERATOR(Name, *) \
    __WL_TORCH_OPERATOR(Name, /) __WL_FN Name operator-(const Name &);
#define __WL_TORCH_OPERATOR(Name, op) \
    template <class A, class B> \
    __WL_FN std::enable_if_t<__keeps<Name, A, B>, Name> operator op(const A &, const B &);
#define __WL_TORCH_NATIVE(Name, Native) \
    template <class T, std::enable_if_t<__is_same(T, Native), int> = 0> __WL_FN Name(const T &); \
    __WL_FN operator Native() const;
__WL_TORCH_FLOAT(Half, unsigned short, __WL_TORCH_NATIVE(Half, __half))
__WL_TORCH_FLOAT(BFloat16, unsigned short, __WL_TORCH_NATIVE(BFloat16, __nv_bfloat16))
__WL_TORCH_FLOAT(Float8_e4m3fn, unsigned char)
__WL_TORCH_FLOAT(Float8_e4m3fnuz, unsigned char)
__WL_TORCH_FLOAT(Float8_e5m2, unsigned char)
__WL_TORCH_FLOAT(Float8_e5m2fnuz, unsigned char)
__WL_TORCH_FLOAT(Float8_e8m0fnu, unsigned char)
#define __WL_TORCH_BITS(Name, Bits) struct Name { typedef Bits underlying; Bits val_; };
__WL_TORCH_BITS(qint8, int8_t) __WL_TORCH_BITS(quint8, uint8_t) __WL_TORCH_BITS(qint32, int32_t)
__WL_TORCH_BITS(Float4_e2m1fn_x2, uint8_t)

template <class T> struct __WL_ALIGNED(2 * sizeof(T)) complex {
    typedef T value_type;
    complex() = default;
    __WL_INLINE complex(const T &re, const T &im = T()) : real_(re), imag_(im) {}
    template <class U> __WL_FN complex(const complex<U> &);
    __WL_FN T real() const, imag() const;
    __WL_FN complex operator-() const;
#define __WL_TORCH_COMPLEX(op) \
    friend __WL_FN complex operator op(const complex &, const complex &); \
    __WL_FN complex &operator op##=(const complex &);
    __WL_TORCH_COMPLEX(+) __WL_TORCH_COMPLEX(-) __WL_TORCH_COMPLEX(*) __WL_TORCH_COMPLEX(/)
    __WL_FN bool operator==(const complex &) const, operator!=(const complex &) const;
    T real_, imag_;
};

#define __WL_SCALAR_TYPES(X) \
    X(Byte, uint8_t, 0) X(Char, int8_t, 1) X(Short, int16_t, 2) X(Int, int, 3) X(Long, int64_t, 4) \
    X(Half, c10::Half, 5) X(Float, float, 6) X(Double, double, 7) \
    X(ComplexHalf, c10::complex<c10::Half>, 8) X(ComplexFloat, c10::complex<float>, 9) \
    X(ComplexDouble, c10::complex<double>, 10) X(Bool, bool, 11) X(BFloat16, c10::BFloat16, 15) \
    X(Float8_e5m2, c10::Float8_e5m2, 23) X(Float8_e4m3fn, c10::Float8_e4m3fn, 24) \
    X(Float8_e5m2fnuz, c10::Float8_e5m2fnuz, 25) X(Float8_e4m3fnuz, c10::Float8_e4m3fnuz, 26) \
    X(UInt16, uint16_t, 27) X(UInt32, uint32_t, 28) X(UInt64, uint64_t, 29) \
    X(QInt8, c10::qint8, 12) X(QUInt8, c10::quint8, 13) X(QInt32, c10::qint32, 14) \
    X(Float8_e8m0fnu, c10::Float8_e8m0fnu, 44) X(Float4_e2m1fn_x2, c10::Float4_e2m1fn_x2, 45)
#define __WL_SCALAR_ENUMERATOR(Name, T, value) Name = value,
enum class ScalarType : int8_t { __WL_SCALAR_TYPES(__WL_SCALAR_ENUMERATOR) Undefined = 47 };

template <class T> struct CppTypeToScalarType;
namespace impl {
template <ScalarType> struct ScalarTypeToCPPType;
template <ScalarType S> using ScalarTypeToCPPTypeT = typename ScalarTypeToCPPType<S>::type;
}
#define __WL_SCALAR_MAPS(Name, T, number) \
    constexpr ScalarType k##Name = ScalarType::Name; \
    template <> struct impl::ScalarTypeToCPPType<k##Name> { typedef T type; static type t; }; \
    template <> struct CppTypeToScalarType<T> : std::integral_constant<ScalarType, k##Name> {};
__WL_SCALAR_TYPES(__WL_SCALAR_MAPS)
constexpr ScalarType kUInt8 = kByte, kInt8 = kChar, kInt16 = kShort, kInt32 = kInt, kInt64 = kLong,
    kFloat16 = kHalf, kFloat32 = kFloat, kFloat64 = kDouble, kU8 = kByte, kI8 = kChar,
    kI16 = kShort, kI32 = kInt, kI64 = kLong, kF16 = kHalf, kF32 = kFloat, kF64 = kDouble;

const char *toString(ScalarType);
size_t elementSize(ScalarType);
bool isFloatingType(ScalarType), isComplexType(ScalarType), isFloat8Type(ScalarType),
    isReducedFloatingType(ScalarType), isSignedType(ScalarType),
    isIntegralType(ScalarType, bool = false);
ScalarType promoteTypes(ScalarType, ScalarType), toRealValueType(ScalarType),
    toComplexType(ScalarType);

template <class T> struct is_complex : std::false_type {};
template <class T> struct is_complex<complex<T>> : std::true_type {};
template <class T> struct scalar_value_type { typedef T type; };
template <class T> struct scalar_value_type<complex<T>> { typedef T type; };
template <class To, class From> __WL_FN To convert(From);
template <class To, class From> __WL_FN To bit_cast(const From &);
}

namespace std {
#define __WL_TORCH_COMPLEX_FUNCTION(R, name) \
    template <class T> __WL_FN R name(const c10::complex<T> &);
__WL_TORCH_COMPLEX_FUNCTION(T, abs) __WL_TORCH_COMPLEX_FUNCTION(T, norm)
__WL_TORCH_COMPLEX_FUNCTION(T, real) __WL_TORCH_COMPLEX_FUNCTION(T, imag)
__WL_TORCH_COMPLEX_FUNCTION(c10::complex<T>, conj) __WL_TORCH_COMPLEX_FUNCTION(c10::complex<T>, exp)
}

namespace at {
using namespace c10;
template <class T, class = void> constexpr bool __is_narrow_float = false;
template <class T> constexpr bool __is_narrow_float<T, std::void_t<typename T::from_bits_t>> = true;
template <class T> struct OpMathType {
    typedef std::conditional_t<__is_narrow_float<T>, float, T> type;
};
template <class T> struct OpMathType<complex<T>> {
    typedef complex<typename OpMathType<T>::type> type;
};
template <class T> using opmath_type = typename OpMathType<T>::type;
template <class T, bool OnDevice> struct AccumulateType {
    typedef std::conditional_t<std::is_integral<T>::value && !__is_same(T, bool), int64_t,
        std::conditional_t<!OnDevice && __is_same(T, float), double,
            std::conditional_t<__is_same(T, __half), float, opmath_type<T>>>> type;
};
template <class T, bool OnDevice> struct AccumulateType<complex<T>, OnDevice> {
    typedef complex<typename AccumulateType<T, OnDevice>::type> type;
};
template <class T, bool OnDevice> using acc_type = typename AccumulateType<T, OnDevice>::type;
ScalarType toOpMathType(ScalarType), toAccumulateType(ScalarType, bool);
template <class T> __WL_INLINE T ceil_div(T n, T unit) { return (n + unit - 1) / unit; }
template <class T> __WL_FN bool _isnan(T);
template <class T> __WL_INLINE T round_up(T n, T unit) { return ceil_div(n, unit) * unit; }
}
namespace torch {
using namespace at;
typedef ScalarType Dtype;
}
