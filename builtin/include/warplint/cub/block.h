/* CUB's block collectives. Overloads that take a count of valid items are declared apart. */
#pragma once
#include <driver_types.h>
#include <warplint/cub/layout.h>
#include <warplint/cub/utilities.h>

namespace cub {
enum BlockReduceAlgorithm { BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY, BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS };
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm { BLOCK_LOAD_DIRECT, BLOCK_LOAD_STRIPED, BLOCK_LOAD_VECTORIZE,
    BLOCK_LOAD_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED };
enum BlockStoreAlgorithm { BLOCK_STORE_DIRECT, BLOCK_STORE_STRIPED, BLOCK_STORE_VECTORIZE,
    BLOCK_STORE_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED };
enum BlockHistogramAlgorithm { BLOCK_HISTO_SORT, BLOCK_HISTO_ATOMIC };

template <class T, int Threads> struct BlockRakingLayout {
    enum {
        SEGMENT_LENGTH = __wl::raking_segment(Threads),
        RAKING_THREADS = __wl::raking_threads(Threads),
        UNGUARDED = Threads % RAKING_THREADS == 0
    };
    __WL_TEMP_STORAGE(__wl::raking_grid(__wl::layout_of<T>, Threads))
    static __WL_FN T *PlacementPtr(TempStorage &, unsigned), *RakingPtr(TempStorage &, unsigned);
};

template <class T, int X, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1,
    int Z = 1>
struct BlockReduce {
    __WL_COLLECTIVE(BlockReduce, Algorithm == BLOCK_REDUCE_WARP_REDUCTIONS
        ? __wl::reduce_by_warps(__wl::layout_of<T>, X * Y * Z)
        : Algorithm == BLOCK_REDUCE_RAKING ? __wl::reduce_by_raking(__wl::layout_of<T>, X * Y * Z)
        : __wl::reduce_commutative(__wl::layout_of<T>, X * Y * Z))
    __WL_FN T Sum(T input);
    __WL_FN T Sum(T input, int num_valid);
    template <int Items> __WL_FN T Sum(T (&inputs)[Items]);
    template <class Op> __WL_FN T Reduce(T input, Op);
    template <class Op> __WL_FN T Reduce(T input, Op, int num_valid);
    template <int Items, class Op> __WL_FN T Reduce(T (&inputs)[Items], Op);
};

template <class T, int X, BlockScanAlgorithm Algorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
struct BlockScan {
    __WL_COLLECTIVE(BlockScan,
        __wl::block_scan(__wl::layout_of<T>, X * Y * Z, Algorithm == BLOCK_SCAN_WARP_SCANS))
    __WL_MEMBER(InclusiveSum) __WL_MEMBER(ExclusiveSum) __WL_MEMBER(InclusiveScan)
    __WL_MEMBER(ExclusiveScan)
};

template <class T, int X, int Items, bool TimeSlicing = false, int Y = 1, int Z = 1>
struct BlockExchange {
    __WL_COLLECTIVE(BlockExchange,
        __wl::block_exchange(__wl::layout_of<T>, X * Y * Z, Items, TimeSlicing))
    __WL_MEMBER(StripedToBlocked) __WL_MEMBER(BlockedToStriped) __WL_MEMBER(WarpStripedToBlocked)
    __WL_MEMBER(BlockedToWarpStriped) __WL_MEMBER(ScatterToBlocked) __WL_MEMBER(ScatterToStriped)
    __WL_MEMBER(ScatterToStripedGuarded) __WL_MEMBER(ScatterToStripedFlagged)
};

#define __WL_LOAD_MEMBERS \
    template <class Iterator> __WL_FN void Load(Iterator, T (&items)[Items]); \
    template <class Iterator> __WL_FN void Load(Iterator, T (&items)[Items], int valid_items); \
    template <class Iterator, class Default> \
    __WL_FN void Load(Iterator, T (&items)[Items], int valid_items, Default);
#define __WL_STORE_MEMBERS \
    template <class Iterator> __WL_FN void Store(Iterator, T (&items)[Items]); \
    template <class Iterator> __WL_FN void Store(Iterator, T (&items)[Items], int valid_items);

template <class T, int X, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT, int Y = 1,
    int Z = 1>
struct BlockLoad {
    __WL_COLLECTIVE(BlockLoad, Algorithm < BLOCK_LOAD_TRANSPOSE ? __wl::nothing
        : __wl::block_exchange(__wl::layout_of<T>, X * Y * Z, Items,
            Algorithm == BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED))
    __WL_LOAD_MEMBERS
};

template <class T, int X, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT, int Y = 1,
    int Z = 1>
struct BlockStore {
    __WL_COLLECTIVE(BlockStore, Algorithm < BLOCK_STORE_TRANSPOSE ? __wl::nothing
        : __wl::words(__wl::block_exchange(__wl::layout_of<T>, X * Y * Z, Items,
            Algorithm == BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED) + __wl::layout_of<int>))
    __WL_STORE_MEMBERS
};

template <int X, int Bits, bool Descending, bool Memoize = true,
    BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS,
    cudaSharedMemConfig Banks = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1>
struct BlockRadixRank {
    enum { BINS_TRACKED_PER_THREAD = __wl::divide_up(1 << Bits, X * Y * Z) };
    __WL_COLLECTIVE(BlockRadixRank, __wl::radix_rank(X * Y * Z, Bits, Scan == BLOCK_SCAN_WARP_SCANS,
        Banks == cudaSharedMemBankSizeEightByte))
    __WL_MEMBER(RankKeys)
};

template <int X, int Bits, bool Descending, BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS,
    int Y = 1, int Z = 1>
struct __WL_INEXACT BlockRadixRankMatch {
    enum { BINS_TRACKED_PER_THREAD = __wl::divide_up(1 << Bits, X * Y * Z) };
    struct __WL_INEXACT TempStorage { char storage[16]; };
    __WL_FN BlockRadixRankMatch(TempStorage &);
    __WL_MEMBER(RankKeys)
};

template <class Key, int X, int Items, class Value = NullType, int Bits = 4, bool Memoize = true,
    BlockScanAlgorithm Scan = BLOCK_SCAN_WARP_SCANS,
    cudaSharedMemConfig Banks = cudaSharedMemBankSizeFourByte, int Y = 1, int Z = 1>
struct BlockRadixSort {
    __WL_COLLECTIVE(BlockRadixSort, __wl::radix_sort(__wl::layout_of<Key>, __wl::layout_of<Value>,
        X * Y * Z, Items, BlockRadixRank<X, Bits, false, Memoize, Scan, Banks, Y, Z>::__layout))
    __WL_MEMBER(Sort) __WL_MEMBER(SortDescending) __WL_MEMBER(SortBlockedToStriped)
    __WL_MEMBER(SortDescendingBlockedToStriped)
};

template <class Key, int X, int Items, class Value = NullType, int Y = 1, int Z = 1>
struct BlockMergeSort {
    __WL_COLLECTIVE(BlockMergeSort,
        __wl::merge_sort(__wl::layout_of<Key>, __wl::layout_of<Value>, X * Y * Z * Items))
    __WL_MEMBER(Sort) __WL_MEMBER(StableSort)
};

template <class T, int X, int Y = 1, int Z = 1> struct BlockDiscontinuity {
    __WL_COLLECTIVE(BlockDiscontinuity, __wl::block_edges(__wl::layout_of<T>, X * Y * Z))
    __WL_MEMBER(FlagHeads) __WL_MEMBER(FlagTails) __WL_MEMBER(FlagHeadsAndTails)
};

template <class T, int X, int Y = 1, int Z = 1> struct BlockAdjacentDifference {
    __WL_COLLECTIVE(BlockAdjacentDifference, __wl::block_edges(__wl::layout_of<T>, X * Y * Z))
    __WL_MEMBER(SubtractLeft) __WL_MEMBER(SubtractRight) __WL_MEMBER(SubtractLeftPartialTile)
    __WL_MEMBER(SubtractRightPartialTile) __WL_MEMBER(FlagHeads) __WL_MEMBER(FlagTails)
};

template <class T, int X, int Y = 1, int Z = 1> struct BlockShuffle {
    __WL_COLLECTIVE(BlockShuffle, __wl::words(__wl::array(__wl::layout_of<T>, X * Y * Z)))
    __WL_MEMBER(Offset) __WL_MEMBER(Rotate) __WL_MEMBER(Up) __WL_MEMBER(Down)
};

template <class T, int X, int Items, int Bins, BlockHistogramAlgorithm Algorithm = BLOCK_HISTO_SORT,
    int Y = 1, int Z = 1>
struct BlockHistogram {
    __WL_COLLECTIVE(BlockHistogram, Algorithm == BLOCK_HISTO_ATOMIC ? __wl::nothing
        : __wl::sorting_histogram(__wl::layout_of<T>, X * Y * Z, Items, Bins))
    __WL_MEMBER(InitHistogram) __WL_MEMBER(Histogram) __WL_MEMBER(Composite)
};

#define __WL_DIRECT(name) \
    template <class... Arguments> __WL_FN void name(Arguments &&...); \
    template <int Threads, class... Arguments> __WL_FN void name(Arguments &&...);
__WL_DIRECT(LoadDirectBlocked) __WL_DIRECT(LoadDirectBlockedVectorized)
__WL_DIRECT(LoadDirectStriped) __WL_DIRECT(LoadDirectWarpStriped) __WL_DIRECT(StoreDirectBlocked)
__WL_DIRECT(StoreDirectBlockedVectorized) __WL_DIRECT(StoreDirectStriped)
__WL_DIRECT(StoreDirectWarpStriped)
}
