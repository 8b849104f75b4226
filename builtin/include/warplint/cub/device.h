/* CUB's device-wide algorithms. Their launches are the library's business, not the user's. */
#pragma once
#include <driver_types.h>

namespace cub {
#define __WL_ALGORITHM(name) \
    template <class... Arguments> static __WL_RUNTIME name(Arguments &&...);
#define __WL_SORTS(kind) \
    __WL_ALGORITHM(kind##Keys) __WL_ALGORITHM(kind##KeysDescending) __WL_ALGORITHM(kind##Pairs) \
    __WL_ALGORITHM(kind##PairsDescending)
#define __WL_REDUCTIONS \
    __WL_ALGORITHM(Reduce) __WL_ALGORITHM(Sum) __WL_ALGORITHM(Min) __WL_ALGORITHM(Max) \
    __WL_ALGORITHM(ArgMin) __WL_ALGORITHM(ArgMax)
#define __WL_SCANS(kind) \
    __WL_ALGORITHM(kind##Sum) __WL_ALGORITHM(kind##Scan) __WL_ALGORITHM(kind##ScanInit) \
    __WL_ALGORITHM(kind##SumByKey) __WL_ALGORITHM(kind##ScanByKey)

struct DeviceReduce { __WL_REDUCTIONS __WL_ALGORITHM(ReduceByKey) __WL_ALGORITHM(TransformReduce) };
struct DeviceSegmentedReduce { __WL_REDUCTIONS };
struct DeviceScan { __WL_SCANS(Inclusive) __WL_SCANS(Exclusive) };
struct DeviceRadixSort { __WL_SORTS(Sort) };
struct DeviceSegmentedRadixSort { __WL_SORTS(Sort) };
struct DeviceSegmentedSort { __WL_SORTS(Sort) __WL_SORTS(StableSort) };
struct DeviceMergeSort {
    __WL_SORTS(Sort) __WL_SORTS(StableSort) __WL_ALGORITHM(SortKeysCopy)
    __WL_ALGORITHM(SortPairsCopy) __WL_ALGORITHM(StableSortKeysCopy)
};
struct DeviceMerge { __WL_ALGORITHM(MergeKeys) __WL_ALGORITHM(MergePairs) };
struct DeviceSelect {
    __WL_ALGORITHM(Flagged) __WL_ALGORITHM(If) __WL_ALGORITHM(FlaggedIf) __WL_ALGORITHM(Unique)
    __WL_ALGORITHM(UniqueByKey)
};
struct DevicePartition { __WL_ALGORITHM(Flagged) __WL_ALGORITHM(If) };
struct DeviceRunLengthEncode { __WL_ALGORITHM(Encode) __WL_ALGORITHM(NonTrivialRuns) };
struct DeviceHistogram {
    __WL_ALGORITHM(HistogramEven) __WL_ALGORITHM(HistogramRange)
    template <int Channels, int Active, class... Arguments>
    static __WL_RUNTIME MultiHistogramEven(Arguments &&...);
    template <int Channels, int Active, class... Arguments>
    static __WL_RUNTIME MultiHistogramRange(Arguments &&...);
};
struct DeviceAdjacentDifference {
    __WL_ALGORITHM(SubtractLeft) __WL_ALGORITHM(SubtractLeftCopy) __WL_ALGORITHM(SubtractRight)
    __WL_ALGORITHM(SubtractRightCopy)
};
struct DeviceFor { __WL_ALGORITHM(Bulk) __WL_ALGORITHM(ForEach) __WL_ALGORITHM(ForEachN) };
struct DeviceTransform { __WL_ALGORITHM(Transform) };
struct DeviceMemcpy { __WL_ALGORITHM(Batched) };
struct DeviceCopy { __WL_ALGORITHM(Batched) };
struct DeviceSpmv { __WL_ALGORITHM(CsrMV) };

/* The layer below those, which programs use for wide offsets. CUB 2 has a `bool` for the order. */
enum class SortOrder { Ascending, Descending };
template <auto Order, class...> struct DispatchRadixSort { __WL_ALGORITHM(Dispatch) };
template <auto Order, class...> struct DispatchSegmentedRadixSort { __WL_ALGORITHM(Dispatch) };
template <class...> struct DispatchReduce { __WL_ALGORITHM(Dispatch) };
template <class...> struct DispatchScan { __WL_ALGORITHM(Dispatch) };

__WL_FN int CurrentDevice(), DeviceCount();
__WL_RUNTIME SmVersion(int &, int = 0);
__WL_RUNTIME PtxVersion(int &, int = 0);

struct __WL_INEXACT CachingDeviceAllocator {
    template <class... Arguments> CachingDeviceAllocator(Arguments...);
    __WL_ALGORITHM(DeviceAllocate) __WL_ALGORITHM(DeviceFree) __WL_ALGORITHM(FreeAllCached)
    __WL_ALGORITHM(SetMaxCachedBytes)
};
}
