/* Thrust's pair and tuple. */
#pragma once
#include <utility>
#include <warplint/traits.h>

namespace thrust {
template <class A, class B> struct pair {
    typedef A first_type;
    typedef B second_type;
    pair() = default;
    __WL_INLINE pair(const A &a, const B &b) : first(a), second(b) {}
    template <class Other, class = typename Other::first_type>
    __WL_INLINE pair(const Other &other) : first(other.first), second(other.second) {}
    A first;
    B second;
};
template <class A, class B> __WL_INLINE pair<A, B> make_pair(A a, B b) { return {a, b}; }

template <class... T> struct __WL_INEXACT tuple {
    tuple() = default;
    template <class... U> __WL_FN tuple(const U &...);
    template <class U> __WL_FN tuple &operator=(const U &);
    template <class... U> __WL_FN operator std::tuple<U...>() const;
    template <size_t I> __WL_FN __type_pack_element<I, T...> &get() const;
};
template <class... T> __WL_FN tuple<T...> make_tuple(T...);
template <class... T> __WL_FN tuple<T &...> tie(T &...);
template <size_t I, class... T> __WL_FN __type_pack_element<I, T...> &get(const tuple<T...> &);
template <size_t I, class A, class B> __WL_FN __type_pack_element<I, A, B> &get(const pair<A, B> &);
using std::tuple_element;
using std::tuple_size;

#define __WL_TUPLE_ORDER(op) \
    template <class... T, class... U> \
    __WL_FN bool operator op(const tuple<T...> &, const tuple<U...> &); \
    template <class A, class B> __WL_FN bool operator op(const pair<A, B> &, const pair<A, B> &);
__WL_TUPLE_ORDER(==) __WL_TUPLE_ORDER(!=) __WL_TUPLE_ORDER(<) __WL_TUPLE_ORDER(>)
__WL_TUPLE_ORDER(<=) __WL_TUPLE_ORDER(>=)
}

/* The real tuple is libcu++'s, so it converts to that, and `cuda::std::get` takes it. */
namespace std { using thrust::get; }
template <class... T> struct std::tuple_size<thrust::tuple<T...>> {
    static constexpr size_t value = sizeof...(T);
};
template <size_t I, class... T> struct std::tuple_element<I, thrust::tuple<T...>> {
    typedef __type_pack_element<I, T...> type;
};
