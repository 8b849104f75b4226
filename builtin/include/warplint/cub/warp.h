/* CUB's warp collectives. */
#pragma once
#include <warplint/cub/block.h>

namespace cub {
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT, WARP_LOAD_STRIPED, WARP_LOAD_VECTORIZE,
    WARP_LOAD_TRANSPOSE };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT, WARP_STORE_STRIPED, WARP_STORE_VECTORIZE,
    WARP_STORE_TRANSPOSE };
enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM, WARP_EXCHANGE_SHUFFLE };

template <class T, int Lanes = 32> struct WarpReduce {
    __WL_COLLECTIVE(WarpReduce, __wl::warp_reduce(__wl::layout_of<T>, Lanes))
    __WL_FN T Sum(T input), Sum(T input, int valid_items), Min(T input), Max(T input);
    template <class Op> __WL_FN T Reduce(T input, Op);
    template <class Op> __WL_FN T Reduce(T input, Op, int valid_items);
    template <class Flag> __WL_FN T HeadSegmentedSum(T input, Flag);
    template <class Flag> __WL_FN T TailSegmentedSum(T input, Flag);
    template <class Op, class Flag> __WL_FN T HeadSegmentedReduce(T input, Flag, Op);
    template <class Op, class Flag> __WL_FN T TailSegmentedReduce(T input, Flag, Op);
};

template <class T, int Lanes = 32> struct WarpScan {
    __WL_COLLECTIVE(WarpScan, __wl::warp_scan(__wl::layout_of<T>, Lanes))
    __WL_MEMBER(InclusiveSum) __WL_MEMBER(ExclusiveSum) __WL_MEMBER(InclusiveScan)
    __WL_MEMBER(ExclusiveScan) __WL_MEMBER(Scan)
    __WL_FN T Broadcast(T input, unsigned lane);
};

template <class T, int Items, int Lanes = 32, WarpExchangeAlgorithm Algorithm = WARP_EXCHANGE_SMEM>
struct WarpExchange {
    __WL_COLLECTIVE(WarpExchange, Algorithm == WARP_EXCHANGE_SHUFFLE ? __wl::nothing
        : __wl::warp_exchange(__wl::layout_of<T>, Lanes, Items))
    __WL_MEMBER(BlockedToStriped) __WL_MEMBER(StripedToBlocked) __WL_MEMBER(ScatterToStriped)
};

template <class T, int Items, WarpLoadAlgorithm Algorithm = WARP_LOAD_DIRECT, int Lanes = 32>
struct WarpLoad {
    __WL_COLLECTIVE(WarpLoad, Algorithm < WARP_LOAD_TRANSPOSE ? __wl::nothing
        : __wl::warp_exchange(__wl::layout_of<T>, Lanes, Items))
    __WL_LOAD_MEMBERS
};

template <class T, int Items, WarpStoreAlgorithm Algorithm = WARP_STORE_DIRECT, int Lanes = 32>
struct WarpStore {
    __WL_COLLECTIVE(WarpStore, Algorithm < WARP_STORE_TRANSPOSE ? __wl::nothing
        : __wl::warp_exchange(__wl::layout_of<T>, Lanes, Items))
    __WL_STORE_MEMBERS
};

template <class Key, int Items, int Lanes = 32, class Value = NullType> struct WarpMergeSort {
    __WL_COLLECTIVE(WarpMergeSort,
        __wl::merge_sort(__wl::layout_of<Key>, __wl::layout_of<Value>, Lanes * Items))
    __WL_MEMBER(Sort) __WL_MEMBER(StableSort)
};
}
