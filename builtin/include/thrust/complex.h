/* Complex numbers for C++, aligned to their whole size as on the device. */
#pragma once
#include <complex>
#include <warplint/base.h>

namespace thrust {
template <class T> struct __WL_ALIGNED(2 * sizeof(T)) complex {
    typedef T value_type;
    complex() = default;
    __WL_INLINE complex(const T &re, const T &im = T()) : __re(re), __im(im) {}
    template <class U> __WL_FN complex(const complex<U> &);
    template <class U> __WL_FN complex(const std::complex<U> &);
    __WL_FN operator std::complex<T>() const;
    __WL_FN T real() const volatile, imag() const volatile;
    __WL_FN void real(T) volatile, imag(T) volatile;
    __WL_FN complex operator+() const, operator-() const;
    T __re, __im;
};

#define __WL_COMPLEX_BINARY(R, name) \
    template <class T, class U> __WL_FN R name(const complex<T> &, const complex<U> &); \
    template <class T, class U> __WL_FN R name(const complex<T> &, const U &); \
    template <class T, class U> __WL_FN R name(const U &, const complex<T> &);
#define __WL_COMPLEX_ARITHMETIC(op) \
    __WL_COMPLEX_BINARY(complex<T>, operator op) \
    template <class T, class U> __WL_FN complex<T> &operator op##=(complex<T> &, const U &);
#define __WL_COMPLEX_PART(name) template <class T> __WL_FN T name(const complex<T> &);
#define __WL_COMPLEX_MAP(name) template <class T> __WL_FN complex<T> name(const complex<T> &);
#define __WL_COMPLEX_CIRCULAR(name) \
    __WL_COMPLEX_MAP(name) __WL_COMPLEX_MAP(name##h) __WL_COMPLEX_MAP(a##name) \
    __WL_COMPLEX_MAP(a##name##h)
__WL_COMPLEX_ARITHMETIC(+) __WL_COMPLEX_ARITHMETIC(-) __WL_COMPLEX_ARITHMETIC(*)
__WL_COMPLEX_ARITHMETIC(/) __WL_COMPLEX_BINARY(bool, operator==)
__WL_COMPLEX_BINARY(bool, operator!=) __WL_COMPLEX_BINARY(complex<T>, pow)
__WL_COMPLEX_PART(abs) __WL_COMPLEX_PART(arg) __WL_COMPLEX_PART(norm) __WL_COMPLEX_PART(real)
__WL_COMPLEX_PART(imag) __WL_COMPLEX_MAP(conj) __WL_COMPLEX_MAP(proj) __WL_COMPLEX_MAP(exp)
__WL_COMPLEX_MAP(log) __WL_COMPLEX_MAP(log10) __WL_COMPLEX_MAP(sqrt) __WL_COMPLEX_CIRCULAR(sin)
__WL_COMPLEX_CIRCULAR(cos) __WL_COMPLEX_CIRCULAR(tan)
template <class T, class U = T> __WL_FN complex<T> polar(const T &, const U & = U());
template <class T> std::ostream &operator<<(std::ostream &, const complex<T> &);
}
