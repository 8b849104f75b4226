/* Thrust's algorithms. Each takes any arguments; only the type of its result is worked out. */
#pragma once
#include <driver_types.h>
#include <warplint/thrust/iterators.h>

namespace thrust {
namespace detail { template <class Policy> struct execution_policy_base {}; }
struct __policy : detail::execution_policy_base<__policy> {
    __WL_FN __policy on(cudaStream_t) const;
    template <class Allocator> __WL_FN __policy operator()(Allocator &&) const;
};
constexpr __policy seq{}, host{}, device{};
namespace system {
namespace cuda { constexpr __policy par{}, par_nosync{}; }
namespace omp { constexpr __policy par{}; }
}
namespace cuda = system::cuda;
namespace omp = system::omp;

/* The types of a call's arguments, without the execution policy. */
template <class... A> struct __arguments {
    static constexpr size_t count = sizeof...(A);
    template <size_t I> using at = __type_pack_element<(I < count ? I : count - 1), A...>;
};
template <class... A> struct __arguments<__policy, A...> : __arguments<A...> {};
template <class Policy, class... A>
struct __arguments<detail::execution_policy_base<Policy>, A...> : __arguments<A...> {};
template <size_t I, class... A> using __nth = typename __arguments<A...>::template at<I>;

template <class T> constexpr bool __is_iterator(typename iterator_traits<T>::iterator_category *) {
    return !__is_function(__remove_pointer(T));
}
template <class T> constexpr bool __is_iterator(...) { return false; }
/* The position of the last iterator, which is where an algorithm puts its output. */
template <class... A> constexpr size_t __last() {
    const bool iterators[] = {__is_iterator<A>(nullptr)...};
    size_t i = sizeof...(A) - 1;
    while (i > 1 && !iterators[i])
        i--;
    return i;
}
template <size_t Back, class... A>
using __output = __type_pack_element<__last<A...>() - Back, A...>;

#define __WL_THRUST(name, ...) template <class... A> __WL_FN __VA_ARGS__ name(A...);
#define __WL_VOID(name) __WL_THRUST(name, void)
#define __WL_FIRST(name) __WL_THRUST(name, __nth<0, A...>)
#define __WL_OUTPUT(name) __WL_THRUST(name, __output<0, A...>)
#define __WL_OUTPUTS(name) __WL_THRUST(name, pair<__output<1, A...>, __output<0, A...>>)
#define __WL_SEARCH(name, Scalar) \
    __WL_THRUST(name, __wl::either<(__arguments<A...>::count > 4), __output<0, A...>, Scalar>)

__WL_VOID(sort) __WL_VOID(sort_by_key) __WL_VOID(stable_sort) __WL_VOID(stable_sort_by_key)
__WL_VOID(fill) __WL_VOID(generate) __WL_VOID(sequence) __WL_VOID(tabulate) __WL_VOID(replace)
__WL_VOID(replace_if) __WL_VOID(reverse) __WL_VOID(scatter) __WL_VOID(scatter_if) __WL_VOID(shuffle)
__WL_VOID(shuffle_copy) __WL_VOID(uninitialized_fill)
__WL_FIRST(for_each) __WL_FIRST(for_each_n) __WL_FIRST(fill_n) __WL_FIRST(generate_n)
__WL_FIRST(find) __WL_FIRST(find_if) __WL_FIRST(find_if_not) __WL_FIRST(remove)
__WL_FIRST(remove_if)
__WL_FIRST(unique) __WL_FIRST(partition) __WL_FIRST(stable_partition) __WL_FIRST(partition_point)
__WL_FIRST(min_element) __WL_FIRST(max_element) __WL_FIRST(is_sorted_until)
__WL_FIRST(uninitialized_fill_n)
__WL_OUTPUT(copy) __WL_OUTPUT(copy_n) __WL_OUTPUT(copy_if) __WL_OUTPUT(transform)
__WL_OUTPUT(transform_if) __WL_OUTPUT(gather) __WL_OUTPUT(gather_if) __WL_OUTPUT(inclusive_scan)
__WL_OUTPUT(exclusive_scan) __WL_OUTPUT(inclusive_scan_by_key) __WL_OUTPUT(exclusive_scan_by_key)
__WL_OUTPUT(transform_inclusive_scan) __WL_OUTPUT(transform_exclusive_scan) __WL_OUTPUT(merge)
__WL_OUTPUT(adjacent_difference) __WL_OUTPUT(remove_copy) __WL_OUTPUT(remove_copy_if)
__WL_OUTPUT(replace_copy) __WL_OUTPUT(replace_copy_if) __WL_OUTPUT(reverse_copy)
__WL_OUTPUT(unique_copy) __WL_OUTPUT(swap_ranges) __WL_OUTPUT(uninitialized_copy)
__WL_OUTPUT(set_union) __WL_OUTPUT(set_intersection) __WL_OUTPUT(set_difference)
__WL_OUTPUT(set_symmetric_difference)
__WL_OUTPUTS(reduce_by_key) __WL_OUTPUTS(unique_by_key) __WL_OUTPUTS(unique_by_key_copy)
__WL_OUTPUTS(merge_by_key) __WL_OUTPUTS(partition_copy) __WL_OUTPUTS(stable_partition_copy)
__WL_OUTPUTS(mismatch) __WL_OUTPUTS(set_union_by_key) __WL_OUTPUTS(set_intersection_by_key)
__WL_OUTPUTS(set_difference_by_key)
template <class... A> using __range = pair<__nth<0, A...>, __nth<0, A...>>;
template <class... A> using __start = __nth<0, A...>;
__WL_THRUST(minmax_element, __range<A...>) __WL_THRUST(equal_range, __range<A...>)
__WL_SEARCH(lower_bound, __start<A...>) __WL_SEARCH(upper_bound, __start<A...>)
__WL_SEARCH(binary_search, bool)
__WL_THRUST(count, ptrdiff_t) __WL_THRUST(count_if, ptrdiff_t) __WL_THRUST(unique_count, ptrdiff_t)
__WL_THRUST(equal, bool) __WL_THRUST(all_of, bool) __WL_THRUST(any_of, bool)
__WL_THRUST(none_of, bool) __WL_THRUST(is_sorted, bool) __WL_THRUST(is_partitioned, bool)
__WL_THRUST(transform_reduce, __nth<3, A...>) __WL_THRUST(inner_product, __nth<3, A...>)
__WL_THRUST(reduce,
    __wl::either<(__arguments<A...>::count > 2), __nth<2, A...>, iterator_value_t<__nth<0, A...>>>)
}
