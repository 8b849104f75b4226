/* What a name that no header declares is declared as (see src/frontend/repair/placeholders.c). Nothing here has
 * a value or a size that the analysis could come to rely on. */
#pragma once
#pragma clang system_header

#define __WL_MADE_UP __attribute__((annotate("wl_inexact")))
#define __WL_NUMBER(name) extern const int name __WL_MADE_UP;
#define __WL_PASTED_HEAD(name, count) void name##count()
#define __WL_HEAD(name, count) static __WL_PASTED_HEAD(name, count)

#ifndef __cplusplus
#define __WL_VALUE(name) extern int name __WL_MADE_UP;
#define __WL_ASSERTION(name, type) __WL_VALUE(name)
#define __WL_TYPE(name) typedef struct __WL_MADE_UP name { int opaque; } name;
#else

#ifdef __CUDA__
#define __WL_BOTH __attribute__((host, device)) __WL_MADE_UP
/* As a dim3, it is not ambiguous among the constructors of one. */
#define __WL_BASE : dim3
#else
#define __WL_BOTH __WL_MADE_UP
#define __WL_BASE
#endif

struct __WL_MADE_UP __wl_unknown __WL_BASE {
    __WL_BOTH __wl_unknown();
    template <class T> __WL_BOTH operator T() const volatile;
    template <class... A> __WL_BOTH __wl_unknown &operator()(A &&...) const;
    template <class T> __WL_BOTH __wl_unknown &operator[](const T &) const;
    template <class T> __WL_BOTH __wl_unknown &operator=(T &&);
    __WL_BOTH __wl_unknown *operator->() const;
    __WL_BOTH __wl_unknown &operator*() const;
    __WL_BOTH __wl_unknown &operator+() const;
    __WL_BOTH __wl_unknown &operator-() const;
    __WL_BOTH __wl_unknown &operator~() const;
    __WL_BOTH __wl_unknown &operator++() const;
    __WL_BOTH __wl_unknown &operator--() const;
    __WL_BOTH __wl_unknown &operator++(int) const;
    __WL_BOTH __wl_unknown &operator--(int) const;
    __WL_BOTH bool operator!() const;
    __WL_BOTH __wl_unknown *begin() const;
    __WL_BOTH __wl_unknown *end() const;
};

/* The operators match both operands exactly, so they win over those that need a conversion. */
template <class T> constexpr bool __wl_is_unknown = __is_convertible(__remove_cvref(T) *, __wl_unknown *);
template <bool, class Result> struct __wl_only_if {};
template <class Result> struct __wl_only_if<true, Result> { typedef Result type; };
#define __WL_OPERATOR(Result, op, Left, Right) \
    template <class L, class R> __WL_BOTH \
    typename __wl_only_if<__wl_is_unknown<L> || __wl_is_unknown<R>, Result>::type operator op(Left, Right);
#define __WL_COMPARISON(op) __WL_OPERATOR(bool, op, const L &, const R &)
#define __WL_ARITHMETIC(op) \
    __WL_OPERATOR(__wl_unknown &, op, const L &, const R &) __WL_OPERATOR(L &, op##=, L &, const R &)
__WL_COMPARISON(==) __WL_COMPARISON(!=) __WL_COMPARISON(<) __WL_COMPARISON(>) __WL_COMPARISON(<=)
__WL_COMPARISON(>=)
__WL_ARITHMETIC(+) __WL_ARITHMETIC(-) __WL_ARITHMETIC(*) __WL_ARITHMETIC(/) __WL_ARITHMETIC(%)
__WL_ARITHMETIC(&) __WL_ARITHMETIC(|) __WL_ARITHMETIC(^)
__WL_OPERATOR(L &, <<=, L &, const R &)
__WL_OPERATOR(L &, >>=, L &, const R &)
/* For std::endl, which is a template. */
#ifdef _GLIBCXX_OSTREAM
__WL_BOTH __wl_unknown &operator<<(const __wl_unknown &, std::ostream &(*)(std::ostream &));
#endif
/* These may be a stream's, which changes, and writes to what it reads into. */
__WL_OPERATOR(__wl_unknown &, <<, L &&, const R &)
__WL_OPERATOR(__wl_unknown &, >>, L &&, R &&)
/* Stands for a member that its record lacks, which may change the object. */
__WL_OPERATOR(__wl_unknown &, ->*, L &&, R &&)

/* These would be ambiguous among their overloads for each type of number. */
#ifdef __CUDA__
#define __WL_MATH(name) \
    template <class... A> __WL_BOTH \
    typename __wl_only_if<(__wl_is_unknown<A> || ...), __wl_unknown &>::type name(A &&...);
__WL_MATH(abs) __WL_MATH(fabs) __WL_MATH(min) __WL_MATH(max) __WL_MATH(fmin) __WL_MATH(fmax)
__WL_MATH(floor) __WL_MATH(ceil) __WL_MATH(round) __WL_MATH(sqrt) __WL_MATH(rsqrt) __WL_MATH(pow)
__WL_MATH(exp) __WL_MATH(log) __WL_MATH(sin) __WL_MATH(cos) __WL_MATH(tan) __WL_MATH(tanh)
__WL_MATH(acos) __WL_MATH(atan2) __WL_MATH(isnan) __WL_MATH(isfinite) __WL_MATH(atomicAdd)
/* The `x` of what is made up is a dim3's, though it may stand for a float. */
template <int = 0> __WL_BOTH unsigned abs(unsigned);
template <int = 0> __WL_BOTH float min(unsigned, float);
template <int = 0> __WL_BOTH float max(unsigned, float);
#endif

/* Assertions test a bool or two numbers. Anything else, such as a status, tells nothing. */
extern __wl_unknown &__wl_message __WL_MADE_UP;
[[noreturn]] __WL_BOTH void __wl_assertion_fails();
#define __WL_ASSERTION_TYPE(suffix, applies, condition, ...) \
    struct __wl_assert_##suffix : __wl_unknown { \
        using __wl_unknown::operator(); \
        template <class L, class R = int, class... A> \
        constexpr typename __wl_only_if<applies, __wl_unknown &>::type operator()(__VA_ARGS__, A &&...) const \
        { \
            if (!(condition)) \
                __wl_assertion_fails(); \
            return __wl_message; \
        } \
    };
#define __WL_RELATION(suffix, op) \
    __WL_ASSERTION_TYPE(suffix, __is_arithmetic(L) && __is_arithmetic(R), left op right, L left, R right)
__WL_ASSERTION_TYPE(TRUE, __is_same(L, bool), holds, L holds)
__WL_RELATION(EQ, ==) __WL_RELATION(NE, !=) __WL_RELATION(LT, <) __WL_RELATION(LE, <=)
__WL_RELATION(GT, >) __WL_RELATION(GE, >=)

#define __WL_ASSERTION(name, type) extern type &name __WL_MADE_UP;
#define __WL_VALUE(name) extern __wl_unknown &name __WL_MADE_UP;
#define __WL_TYPE(name) \
    struct __WL_MADE_UP name : __wl_unknown { \
        __WL_BOTH name(); \
        template <class... A> __WL_BOTH name(const A &...); \
        using __wl_unknown::operator=; \
    };
#define __WL_KERNEL(name) template <class... A> __attribute__((global)) __WL_MADE_UP void name(A...);
#endif

__WL_VALUE(__wl_any)
