// Read once with the built-in headers and once with the toolkit's. Each enumerator and record that
// both declare must agree; the enumerators below extend that to templates and macros.
#include <cooperative_groups.h>
#include <cuComplex.h>
#include <cub/block/block_shuffle.cuh>
#include <cub/cub.cuh>
#include <cublasLt.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/stream_ref>
#include <cuda_fp4.h>
#include <cufftXt.h>
#include <curand_kernel.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <mma.h>
#include <nvrtc.h>
#include <thrust/complex.h>
#include <thrust/device_ptr.h>

#define LAYOUT(name, ...) \
    enum { probe_size_##name = sizeof(__VA_ARGS__), probe_align_##name = alignof(__VA_ARGS__) };
#define STORAGE(name, ...) LAYOUT(name, cub::__VA_ARGS__::TempStorage)

struct Odd { char bytes[7]; };
struct Mixed { double value; int index; };
struct alignas(32) Wide { float lanes[8]; };
using namespace cub;

#define UNTILED(T, n) \
    STORAGE(reduce_##T##_##n, BlockReduce<T, n>) \
    STORAGE(raking_##T##_##n, BlockReduce<T, n, BLOCK_REDUCE_RAKING>) \
    STORAGE(commutative_##T##_##n, BlockReduce<T, n, BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY>) \
    STORAGE(reduce_3d_##T##_##n, BlockReduce<T, n, BLOCK_REDUCE_WARP_REDUCTIONS, 2, 3>) \
    STORAGE(scan_##T##_##n, BlockScan<T, n>) \
    STORAGE(scan_memoized_##T##_##n, BlockScan<T, n, BLOCK_SCAN_RAKING_MEMOIZE, 2>) \
    STORAGE(scan_by_warps_##T##_##n, BlockScan<T, n, BLOCK_SCAN_WARP_SCANS>) \
    STORAGE(grid_##T##_##n, BlockRakingLayout<T, n>) \
    STORAGE(discontinuity_##T##_##n, BlockDiscontinuity<T, n>) \
    STORAGE(difference_##T##_##n, BlockAdjacentDifference<T, n>) \
    STORAGE(shuffle_##T##_##n, BlockShuffle<T, n>)
#define TILED(T, n, k) \
    STORAGE(exchange_##T##_##n##_##k, BlockExchange<T, n, k>) \
    STORAGE(load_direct_##T##_##n##_##k, BlockLoad<T, n, k, BLOCK_LOAD_VECTORIZE>) \
    STORAGE(load_##T##_##n##_##k, BlockLoad<T, n, k, BLOCK_LOAD_TRANSPOSE>) \
    STORAGE(load_sliced_##T##_##n##_##k, BlockLoad<T, n, k, BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED>) \
    STORAGE(store_direct_##T##_##n##_##k, BlockStore<T, n, k>) \
    STORAGE(store_##T##_##n##_##k, BlockStore<T, n, k, BLOCK_STORE_WARP_TRANSPOSE>) \
    STORAGE(store_sliced_##T##_##n##_##k, BlockStore<T, n, k, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>) \
    STORAGE(merge_##T##_##n##_##k, BlockMergeSort<short, n, k, T>) \
    STORAGE(radix_pairs_##T##_##n##_##k, BlockRadixSort<float, n, k, T>)
#define WARP(T, n) \
    STORAGE(warp_reduce_##T##_##n, WarpReduce<T, n>) STORAGE(warp_scan_##T##_##n, WarpScan<T, n>)
#define WARP_TILED(T, n, k) \
    STORAGE(warp_exchange_##T##_##n##_##k, WarpExchange<T, k, n>) \
    STORAGE(warp_load_##T##_##n##_##k, WarpLoad<T, k, WARP_LOAD_TRANSPOSE, n>) \
    STORAGE(warp_store_##T##_##n##_##k, WarpStore<T, k, WARP_STORE_TRANSPOSE, n>) \
    STORAGE(warp_direct_##T##_##n##_##k, WarpStore<T, k, WARP_STORE_STRIPED, n>) \
    STORAGE(warp_merge_##T##_##n##_##k, WarpMergeSort<T, k, n>)
#define ELEMENT(T) \
    UNTILED(T, 1) UNTILED(T, 20) UNTILED(T, 32) UNTILED(T, 48) UNTILED(T, 64) UNTILED(T, 100) \
    UNTILED(T, 256) UNTILED(T, 1024) TILED(T, 32, 1) TILED(T, 64, 4) TILED(T, 128, 8) \
    TILED(T, 256, 11) TILED(T, 512, 16) WARP(T, 1) WARP(T, 3) WARP(T, 8) WARP(T, 17) WARP(T, 32) \
    WARP_TILED(T, 8, 3) WARP_TILED(T, 32, 8) LAYOUT(uninitialized_##T, Uninitialized<T>) \
    LAYOUT(key_value_##T, KeyValuePair<int, T>) LAYOUT(double_buffer_##T, DoubleBuffer<T>) \
    LAYOUT(pair_##T, thrust::pair<T, short>) LAYOUT(device_ptr_##T, thrust::device_ptr<T>)
ELEMENT(char) ELEMENT(half) ELEMENT(float) ELEMENT(double) ELEMENT(float3) ELEMENT(float4)
ELEMENT(Odd) ELEMENT(Mixed) ELEMENT(Wide)

#define RADIX(T, n, bits) \
    STORAGE(radix_##T##_##n##_##bits, BlockRadixSort<T, n, 5, NullType, bits>) \
    STORAGE(radix_wide_##T##_##n##_##bits, BlockRadixSort<T, n, 2, NullType, bits, false, \
                                                       BLOCK_SCAN_RAKING, \
                                                       cudaSharedMemBankSizeEightByte>) \
    STORAGE(rank_##T##_##n##_##bits, BlockRadixRank<n, bits, true>) \
    STORAGE(histogram_##T##_##n##_##bits, BlockHistogram<T, n, 3, 64 << bits>) \
    STORAGE(histogram_atomic_##T##_##n##_##bits, BlockHistogram<T, n, 3, 8, BLOCK_HISTO_ATOMIC>)
RADIX(char, 32, 1) RADIX(int, 100, 4) RADIX(int, 128, 4) RADIX(long, 256, 6)

using namespace nvcuda::wmma;
#define FRAGMENT(name, ...) \
    LAYOUT(name, fragment<__VA_ARGS__>) \
    enum { probe_elements_##name = fragment<__VA_ARGS__>::num_elements };
#define FRAGMENTS(T, Sum, m, n, k) \
    FRAGMENT(a_##T##m##n, matrix_a, m, n, k, T, row_major) \
    FRAGMENT(b_##T##m##n, matrix_b, m, n, k, T, col_major) \
    FRAGMENT(c_##T##m##n, accumulator, m, n, k, Sum)
#define SHAPES(T, Sum) \
    FRAGMENTS(T, Sum, 16, 16, 16) FRAGMENTS(T, Sum, 32, 8, 16) FRAGMENTS(T, Sum, 8, 32, 16)
using precision::tf32, experimental::precision::s4, experimental::precision::b1;
SHAPES(half, half) SHAPES(nv_bfloat16, float) SHAPES(int8_t, int)
FRAGMENTS(tf32, float, 16, 16, 8) FRAGMENTS(double, double, 8, 8, 4) FRAGMENTS(s4, int, 8, 8, 32)
FRAGMENTS(b1, int, 8, 8, 128)

#define ATOMIC(T) \
    LAYOUT(atomic_##T, cuda::atomic<T, cuda::thread_scope_block>) \
    LAYOUT(atomic_ref_##T, cuda::atomic_ref<T>)
ATOMIC(char) ATOMIC(short) ATOMIC(int) ATOMIC(double)
LAYOUT(aligned_size, cuda::aligned_size_t<16>)
LAYOUT(barrier, cuda::barrier<cuda::thread_scope_block>)
LAYOUT(pipeline_1, cuda::pipeline_shared_state<cuda::thread_scope_block, 1>)
LAYOUT(pipeline_4, cuda::pipeline_shared_state<cuda::thread_scope_block, 4>)
LAYOUT(word_odd, UnitWord<Odd>::DeviceWord)
LAYOUT(word_mixed, UnitWord<Mixed>::DeviceWord)
LAYOUT(word_wide, UnitWord<Wide>::DeviceWord)
LAYOUT(word_short, UnitWord<short>::DeviceWord)
LAYOUT(volatile_word_wide, UnitWord<Wide>::VolatileWord)
LAYOUT(shuffle_word_mixed, UnitWord<Mixed>::ShuffleWord)
LAYOUT(complex_float, thrust::complex<float>)
LAYOUT(complex_double, thrust::complex<double>)
enum {
    probe_log2 = Log2<1>::VALUE + 10 * Log2<8>::VALUE + 100 * Log2<9>::VALUE,
    probe_stream_flags = cudaStreamDefault + 10 * cudaStreamNonBlocking,
    probe_occupancy_flags = cudaOccupancyDefault + 10 * cudaOccupancyDisableCachingOverride,
};
