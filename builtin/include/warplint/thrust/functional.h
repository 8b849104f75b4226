/* Thrust's function objects and placeholders. */
#pragma once
#include <warplint/traits.h>

namespace thrust {
template <class A, class R>
struct unary_function { typedef A argument_type; typedef R result_type; };
template <class A, class B, class R> struct binary_function { typedef R result_type; };

#define __WL_FUNCTOR(name, ...) \
    template <class T = void> struct name { \
        template <class U, class... V> \
        __WL_FN __VA_ARGS__ operator()(const U &, const V &...) const; \
    };
#define __WL_ARITHMETIC(name) __WL_FUNCTOR(name, __wl::either<__is_void(T), U, T>)
__WL_ARITHMETIC(plus) __WL_ARITHMETIC(minus) __WL_ARITHMETIC(multiplies) __WL_ARITHMETIC(divides)
__WL_ARITHMETIC(modulus) __WL_ARITHMETIC(negate) __WL_ARITHMETIC(square) __WL_ARITHMETIC(identity)
__WL_ARITHMETIC(maximum) __WL_ARITHMETIC(minimum) __WL_ARITHMETIC(bit_and) __WL_ARITHMETIC(bit_or)
__WL_ARITHMETIC(bit_xor)
__WL_FUNCTOR(equal_to, bool) __WL_FUNCTOR(not_equal_to, bool) __WL_FUNCTOR(less, bool)
__WL_FUNCTOR(greater, bool) __WL_FUNCTOR(less_equal, bool) __WL_FUNCTOR(greater_equal, bool)
__WL_FUNCTOR(logical_and, bool) __WL_FUNCTOR(logical_or, bool) __WL_FUNCTOR(logical_not, bool)
template <class F> __WL_FN F not_fn(F);
template <class F> __WL_FN F not1(F);

template <class T> __WL_INLINE T min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> __WL_INLINE T max(const T &a, const T &b) { return a < b ? b : a; }
template <class T> __WL_INLINE void swap(T &a, T &b) { T old = a; a = b; b = old; }

namespace placeholders {
struct __actor {
    __actor() = default;
    template <class T> __WL_FN __actor(const T &);
    template <class T, class... Rest> __WL_FN T operator()(const T &, const Rest &...) const;
    __WL_FN __actor operator-() const, operator!() const;
};
#define __WL_ACTOR(op) __WL_FN __actor operator op(__actor, __actor);
__WL_ACTOR(+) __WL_ACTOR(-) __WL_ACTOR(*) __WL_ACTOR(/) __WL_ACTOR(%) __WL_ACTOR(&) __WL_ACTOR(|)
__WL_ACTOR(==) __WL_ACTOR(!=) __WL_ACTOR(<) __WL_ACTOR(>) __WL_ACTOR(<=) __WL_ACTOR(>=)
__WL_ACTOR(&&) __WL_ACTOR(||) __WL_ACTOR(+=) __WL_ACTOR(-=) __WL_ACTOR(*=) __WL_ACTOR(/=)
constexpr __actor _1{}, _2{}, _3{};
}
}
