/* Cooperative groups. Ranks and sizes have bodies, so that the analysis sees threadIdx in them. */
#pragma once
#define _COOPERATIVE_GROUPS_H_
#include <cuda_fp16.h>
#include <device_launch_parameters.h>
#include <warplint/libcu/libc.h>
#include <warplint/traits.h>

namespace cooperative_groups {

struct __WL_INEXACT thread_group {
    struct arrival_token {};
    __WL_FN void sync() const;
    __WL_FN unsigned long long size() const, num_threads() const, thread_rank() const;
    __WL_FN unsigned get_type() const;
};

struct __WL_INEXACT thread_block : thread_group {
    static __WL_FN void sync();
    static __WL_INLINE unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
    static __WL_INLINE unsigned size() { return num_threads(); }
    static __WL_INLINE unsigned thread_rank() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }
    static __WL_INLINE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
    static __WL_INLINE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
    static __WL_INLINE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
    static __WL_INLINE dim3 group_dim() { return dim_threads(); }
    __WL_FN arrival_token barrier_arrive() const;
    __WL_FN void barrier_wait(arrival_token &&) const;
};

struct __WL_INEXACT grid_group : thread_group {
    typedef unsigned long long __count;
    __WL_FN void sync() const;
    __WL_FN bool is_valid() const;
    static __WL_INLINE __count num_blocks() { return (__count)gridDim.x * gridDim.y * gridDim.z; }
    static __WL_INLINE __count block_rank() {
        return ((__count)blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static __WL_INLINE __count num_threads() { return num_blocks() * thread_block::size(); }
    static __WL_INLINE __count size() { return num_threads(); }
    static __WL_INLINE __count thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static __WL_INLINE dim3 block_index() { return thread_block::group_index(); }
    static __WL_INLINE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
    static __WL_INLINE dim3 group_dim() { return dim_blocks(); }
    static __WL_FN dim3 dim_threads(), thread_index(), dim_clusters(), cluster_index();
    static __WL_FN __count num_clusters(), cluster_rank();
    __WL_FN arrival_token barrier_arrive() const;
    __WL_FN void barrier_wait(arrival_token &&) const;
};

struct __WL_INEXACT multi_grid_group : thread_group {
    __WL_FN void sync() const;
    __WL_FN bool is_valid() const;
    __WL_FN unsigned num_grids() const, grid_rank() const;
};

struct __WL_INEXACT cluster_group : thread_group {
    static __WL_FN void sync(), barrier_wait(), barrier_wait(arrival_token &&);
    static __WL_FN arrival_token barrier_arrive();
    static __WL_FN unsigned size(), num_threads(), thread_rank(), num_blocks(), block_rank(),
        query_shared_rank(const void *);
    static __WL_FN dim3 dim_threads(), dim_blocks(), block_index(), thread_index();
    template <class T> static __WL_FN T *map_shared_rank(T *, int);
};

struct __WL_INEXACT __warp_group : thread_group {
    template <class T> __WL_FN T shfl(T, int) const;
    template <class T> __WL_FN T shfl_up(T, unsigned) const;
    template <class T> __WL_FN T shfl_down(T, unsigned) const;
    template <class T> __WL_FN T shfl_xor(T, unsigned) const;
    template <class T> __WL_FN unsigned match_any(T) const;
    template <class T> __WL_FN unsigned match_all(T, int &) const;
    __WL_FN int any(int) const, all(int) const;
    __WL_FN unsigned ballot(int) const;
};

struct __WL_INEXACT coalesced_group : __warp_group {
    __WL_FN unsigned size() const, num_threads() const, thread_rank() const,
        meta_group_rank() const, meta_group_size() const;
};

template <unsigned Size, class Parent = void> struct __WL_INEXACT thread_block_tile : __warp_group {
    __WL_INLINE thread_block_tile(unsigned rank, unsigned count) : __rank(rank), __count(count) {}
    template <class Other>
    __WL_INLINE thread_block_tile(const thread_block_tile<Size, Other> &tile)
        : __rank(tile.__rank), __count(tile.__count) {}
    static __WL_INLINE unsigned size() { return Size; }
    static __WL_INLINE unsigned num_threads() { return Size; }
    static __WL_INLINE unsigned thread_rank() { return thread_block::thread_rank() % Size; }
    __WL_INLINE unsigned meta_group_rank() const { return __rank; }
    __WL_INLINE unsigned meta_group_size() const { return __count; }
    unsigned __rank, __count;
};

/* From sm_80 on, the memory comes from what the driver reserves. */
template <unsigned MaxBlockSize = 1024> struct alignas(8) block_tile_memory {};

__WL_FN thread_block this_thread_block();
template <unsigned N> __WL_FN thread_block this_thread_block(block_tile_memory<N> &);
__WL_FN grid_group this_grid();
__WL_FN multi_grid_group this_multi_grid();
__WL_FN cluster_group this_cluster();
__WL_FN coalesced_group coalesced_threads();
__WL_FN thread_block_tile<1> this_thread();

template <unsigned Size, class Parent>
__WL_INLINE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return thread_block_tile<Size, Parent>(parent.thread_rank() / Size,
        (parent.size() + Size - 1) / Size);
}
__WL_FN thread_group tiled_partition(const thread_group &, unsigned);
__WL_FN coalesced_group tiled_partition(const coalesced_group &, unsigned),
    binary_partition(const __warp_group &, bool);
template <class Label> __WL_FN coalesced_group labeled_partition(const __warp_group &, Label);

template <class Group> __WL_INLINE void sync(const Group &group) { group.sync(); }
template <class Group> __WL_INLINE void synchronize(const Group &group) { group.sync(); }
template <class Group> __WL_INLINE auto thread_rank(const Group &g) { return g.thread_rank(); }
template <class Group> __WL_INLINE auto group_size(const Group &g) { return g.num_threads(); }

#define __WL_GROUP_OPERATOR(name) \
    template <class T> struct name { __WL_FN T operator()(T, T) const; };
__WL_GROUP_OPERATOR(plus) __WL_GROUP_OPERATOR(less) __WL_GROUP_OPERATOR(greater)
__WL_GROUP_OPERATOR(bit_and) __WL_GROUP_OPERATOR(bit_or) __WL_GROUP_OPERATOR(bit_xor)
#define __WL_GROUP_COLLECTIVE(name) \
    template <class Group, class T, class... Op> __WL_FN T name(const Group &, T, Op...);
#define __WL_GROUP_UPDATE(R, name) \
    template <class Group, class Total, class T, class... Op> \
    __WL_FN R name(const Group &, Total &&, T, Op...);
__WL_GROUP_COLLECTIVE(reduce) __WL_GROUP_COLLECTIVE(inclusive_scan)
__WL_GROUP_COLLECTIVE(exclusive_scan) __WL_GROUP_UPDATE(void, reduce_update_async)
__WL_GROUP_UPDATE(void, reduce_store_async) __WL_GROUP_UPDATE(T, inclusive_scan_update)
__WL_GROUP_UPDATE(T, exclusive_scan_update)

template <class Group, class... Rest> __WL_FN void memcpy_async(const Group &, void *, Rest...);
template <class Group> __WL_FN void wait(const Group &);
template <unsigned Stage, class Group> __WL_FN void wait_prior(const Group &);

template <class Group, class Function, class... Arguments>
__WL_INLINE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0)
        function(arguments...);
}
template <class Group, class Function, class... Arguments>
__WL_INLINE auto invoke_one_broadcast(const Group &, Function &&function,
    Arguments &&...arguments) {
    return function(arguments...);
}

namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
}
}
