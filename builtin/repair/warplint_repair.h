/* What a name that no header declares is declared as (see src/parse/inventions.c). Nothing here has
 * a body, a value or a size that the analysis could come to rely on. */
#pragma once
#pragma clang system_header

#define __WL_MADE_UP __attribute__((annotate("wl_inexact")))
#define __WL_NUMBER(name) extern const int name __WL_MADE_UP;
#define __WL_PASTED_HEAD(name, count) void name##count()
#define __WL_HEAD(name, count) static __WL_PASTED_HEAD(name, count)

#ifndef __cplusplus
#define __WL_VALUE(name) extern int name __WL_MADE_UP;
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
