/* Thrust's iterators and device pointers. One base gives them all their operators. */
#pragma once
#include <warplint/thrust/tuple.h>
#if __has_include(<bits/stl_iterator_base_types.h>)
#include <bits/stl_iterator_base_types.h> /* a tenth of <iterator> */
#else
#include <iterator>
#endif

namespace thrust {
using std::iterator_traits;
struct use_default {};
template <class It> using iterator_value_t = typename iterator_traits<It>::value_type;
template <class It> struct iterator_value { typedef iterator_value_t<It> type; };
template <class It> struct iterator_difference { typedef ptrdiff_t type; };

template <class T> struct __iterator {
    typedef __remove_cv(T) value_type;
    typedef T *pointer;
    typedef __add_lvalue_reference(T) reference;
    typedef ptrdiff_t difference_type, __is_thrust_iterator;
    typedef std::random_access_iterator_tag iterator_category;
    __WL_FN reference operator*() const, operator[](ptrdiff_t) const;
    __WL_FN pointer operator->() const;
};
#define __WL_FOR_ITERATOR template <class It, class = typename It::__is_thrust_iterator> __WL_FN
#define __WL_ITERATOR_STEP(op, twice) \
    __WL_FOR_ITERATOR It operator op(const It &, ptrdiff_t); \
    __WL_FOR_ITERATOR It &operator op##=(It &, ptrdiff_t); \
    __WL_FOR_ITERATOR It &operator twice(It &); \
    __WL_FOR_ITERATOR It operator twice(It &, int);
#define __WL_ITERATOR_PAIR(R, op) \
    template <class T, class U> __WL_FN R operator op(const __iterator<T> &, const __iterator<U> &);
__WL_ITERATOR_STEP(+, ++) __WL_ITERATOR_STEP(-, --) __WL_ITERATOR_PAIR(ptrdiff_t, -)
__WL_ITERATOR_PAIR(bool, ==) __WL_ITERATOR_PAIR(bool, !=) __WL_ITERATOR_PAIR(bool, <)
__WL_ITERATOR_PAIR(bool, >) __WL_ITERATOR_PAIR(bool, <=) __WL_ITERATOR_PAIR(bool, >=)

template <class T> struct device_ptr : __iterator<T> {
    device_ptr() = default;
    __WL_FN device_ptr(T *);
    template <class U> __WL_FN device_ptr(const device_ptr<U> &);
    __WL_FN T *get() const;
    __WL_FN device_ptr base() const;
    __WL_FN explicit operator bool() const;
    T *__pointer;
};
template <class T> using device_reference = T &;
template <class T> __WL_FN device_ptr<T> device_pointer_cast(T *);
template <class T> __WL_FN device_ptr<T> device_pointer_cast(device_ptr<T>);
template <class T> __WL_FN T *raw_pointer_cast(T *);
template <class T> __WL_FN T *raw_pointer_cast(device_ptr<T>);
template <class T> __WL_FN T &raw_reference_cast(T &);
template <class T = void> device_ptr<T> device_malloc(size_t);
template <class T> device_ptr<T> device_new(size_t = 1);
void device_free(device_ptr<void>);

#define __WL_ITERATOR(name, ...) \
    struct __WL_INEXACT name : __iterator<__VA_ARGS__> { \
        template <class... Arguments> __WL_FN name(Arguments...); \
    };
struct __anything { template <class T> __WL_FN void operator=(const T &) const; };
/* In an unevaluated call, so that a device lambda's result is known on the host too. */
template <class Function, class It>
__WL_FN auto __mapped() -> __wl::plain<decltype(__wl::value<Function>()(*__wl::value<It>()))>;
template <class Iterators> struct __zipped;
template <class... It>
struct __zipped<tuple<It...>> { typedef tuple<iterator_value_t<It>...> type; };

template <class T, class...> __WL_ITERATOR(counting_iterator, T)
template <class T, class...> __WL_ITERATOR(constant_iterator, T)
template <class = use_default> __WL_ITERATOR(discard_iterator, __anything)
template <class It> __WL_ITERATOR(reverse_iterator, iterator_value_t<It>)
template <class It, class Index> __WL_ITERATOR(permutation_iterator, iterator_value_t<It>)
template <class Function, class It> __WL_ITERATOR(transform_output_iterator, __anything)
template <class Function, class...> __WL_ITERATOR(tabulate_output_iterator, __anything)
template <class Function, class It, class...>
__WL_ITERATOR(transform_iterator, decltype(__mapped<Function, It>()))
template <class Iterators> struct __WL_INEXACT zip_iterator
    : __iterator<typename __zipped<Iterators>::type> {
    template <class... Arguments> __WL_FN zip_iterator(Arguments...);
    __WL_FN Iterators get_iterator_tuple() const;
};
template <class T> counting_iterator(T) -> counting_iterator<T>;
template <class T> constant_iterator(T) -> constant_iterator<T>;
template <class It, class F> transform_iterator(It, F) -> transform_iterator<F, It>;

template <class T> __WL_FN counting_iterator<T> make_counting_iterator(T);
template <class T> __WL_FN constant_iterator<T> make_constant_iterator(T, ptrdiff_t = 0);
__WL_FN discard_iterator<> make_discard_iterator(ptrdiff_t = 0);
template <class It> __WL_FN reverse_iterator<It> make_reverse_iterator(It);
template <class It, class Index>
__WL_FN permutation_iterator<It, Index> make_permutation_iterator(It, Index);
template <class F, class It> __WL_FN transform_iterator<F, It> make_transform_iterator(It, F);
template <class F, class It>
__WL_FN transform_output_iterator<F, It> make_transform_output_iterator(It, F);
template <class F> __WL_FN tabulate_output_iterator<F> make_tabulate_output_iterator(F);
template <class... It> __WL_FN zip_iterator<tuple<It...>> make_zip_iterator(tuple<It...>);
template <class... It> __WL_FN zip_iterator<tuple<It...>> make_zip_iterator(It...);
template <class F> __WL_FN F make_zip_function(F);
template <class First, class Last> __WL_FN ptrdiff_t distance(First, Last);
template <class It> __WL_FN void advance(It &, ptrdiff_t);
template <class It> __WL_FN It next(It, ptrdiff_t = 1);
template <class It> __WL_FN It prev(It, ptrdiff_t = 1);
}
