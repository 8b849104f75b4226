/* Synchronisation, warp, integer, memory and cluster intrinsics. */
#pragma once
#include <vector_types.h>

/* clang already knows __syncthreads as a device function, so the host gets an overload. */
__host__ void __syncthreads();
__device__ void __syncthreads();
__WL_FN int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int);
__WL_FN void __threadfence(), __threadfence_block(), __threadfence_system(), __brkpt(),
    __prof_trigger(int), __barrier_sync(unsigned), __barrier_sync_count(unsigned, unsigned);
__WL_FN __attribute__((noreturn)) void __trap();
__WL_WEAK void __syncwarp(unsigned mask = 0xffffffff);
__WL_WEAK void __nanosleep(unsigned);
__WL_FN long long clock64();
__WL_FN void *__nv_aligned_device_malloc(size_t, size_t);
__WL_WEAK void __assume(bool);

__WL_WEAK unsigned __activemask();
__WL_WEAK unsigned __ballot_sync(unsigned, int);
__WL_WEAK int __all_sync(unsigned, int);
__WL_WEAK int __any_sync(unsigned, int);
__WL_WEAK int __uni_sync(unsigned, int);
__WL_WEAK unsigned __ballot(int);
__WL_WEAK int __all(int);
__WL_WEAK int __any(int);

#define __WL_SHUFFLE(T, name, Lane) \
    __WL_WEAK T name##_sync(unsigned, T, Lane, int width = 32); \
    __WL_WEAK T name(T, Lane, int width = 32);
#define __WL_SHUFFLES(T) \
    __WL_SHUFFLE(T, __shfl, int) __WL_SHUFFLE(T, __shfl_xor, int) \
    __WL_SHUFFLE(T, __shfl_up, unsigned) __WL_SHUFFLE(T, __shfl_down, unsigned)
#define __WL_WARP_FUNCTIONS(T) \
    __WL_SHUFFLES(T) \
    __WL_FN unsigned __match_any_sync(unsigned, T), __match_all_sync(unsigned, T, int *);
__WL_WARP_FUNCTIONS(int) __WL_WARP_FUNCTIONS(unsigned)
__WL_WARP_FUNCTIONS(long) __WL_WARP_FUNCTIONS(unsigned long)
__WL_WARP_FUNCTIONS(long long) __WL_WARP_FUNCTIONS(unsigned long long)
__WL_WARP_FUNCTIONS(float) __WL_WARP_FUNCTIONS(double)
#define __WL_WARP_REDUCE(T, op) __WL_WEAK T __reduce_##op##_sync(unsigned, T);
__WL_WARP_REDUCE(int, add) __WL_WARP_REDUCE(int, min) __WL_WARP_REDUCE(int, max)
__WL_WARP_REDUCE(unsigned, add) __WL_WARP_REDUCE(unsigned, min) __WL_WARP_REDUCE(unsigned, max)
__WL_WARP_REDUCE(unsigned, and) __WL_WARP_REDUCE(unsigned, or) __WL_WARP_REDUCE(unsigned, xor)

__WL_FN int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long), __popc(unsigned),
    __popcll(unsigned long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int),
    __rhadd(int, int);
__WL_FN unsigned __brev(unsigned), __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned),
    __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned), __sad(int, int, unsigned),
    __usad(unsigned, unsigned, unsigned), __byte_perm(unsigned, unsigned, unsigned),
    __fns(unsigned, unsigned, int), __funnelshift_l(unsigned, unsigned, unsigned),
    __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned),
    __funnelshift_rc(unsigned, unsigned, unsigned);
__WL_FN long long __mul64hi(long long, long long);
__WL_FN unsigned long long __brevll(unsigned long long),
    __umul64hi(unsigned long long, unsigned long long);
__WL_FN unsigned short __nv_bswap16(unsigned short);
__WL_FN unsigned __nv_bswap32(unsigned);
__WL_FN unsigned long long __nv_bswap64(unsigned long long);
#define __WL_DOT(T, Pair, Quad) \
    __WL_WEAK T __dp4a(T, T, T); __WL_WEAK T __dp4a(Quad, Quad, T); \
    __WL_FN T __dp2a_lo(T, T, T), __dp2a_hi(T, T, T), __dp2a_lo(Pair, Quad, T), \
        __dp2a_hi(Pair, Quad, T);
__WL_DOT(int, short2, char4)
__WL_DOT(unsigned, ushort2, uchar4)

/* Packed integers. */
#define __WL_SIMD1(op) __WL_FN unsigned __v##op##2(unsigned), __v##op##4(unsigned);
#define __WL_SIMD2(op) \
    __WL_FN unsigned __v##op##2(unsigned, unsigned), __v##op##4(unsigned, unsigned);
#define __WL_SIMD_SIGNS(op) __WL_SIMD2(op##s) __WL_SIMD2(op##u)
__WL_SIMD1(abs) __WL_SIMD1(absss) __WL_SIMD1(neg) __WL_SIMD1(negss)
__WL_SIMD2(add) __WL_SIMD2(addss) __WL_SIMD2(addus) __WL_SIMD2(sub) __WL_SIMD2(subss)
__WL_SIMD2(subus) __WL_SIMD2(haddu) __WL_SIMD2(cmpeq) __WL_SIMD2(cmpne) __WL_SIMD2(seteq)
__WL_SIMD2(setne)
__WL_SIMD_SIGNS(absdiff) __WL_SIMD_SIGNS(avg) __WL_SIMD_SIGNS(max) __WL_SIMD_SIGNS(min)
__WL_SIMD_SIGNS(sad) __WL_SIMD_SIGNS(cmpge) __WL_SIMD_SIGNS(cmpgt) __WL_SIMD_SIGNS(cmple)
__WL_SIMD_SIGNS(cmplt) __WL_SIMD_SIGNS(setge) __WL_SIMD_SIGNS(setgt) __WL_SIMD_SIGNS(setle)
__WL_SIMD_SIGNS(setlt)
#define __WL_DPX(T, type) \
    __WL_FN T __vimax3_##type(T, T, T), __vimin3_##type(T, T, T), __viaddmax_##type(T, T, T), \
        __viaddmin_##type(T, T, T);
#define __WL_DPX_SIGNED(T, type) \
    __WL_DPX(T, type) __WL_DPX(T, type##_relu) \
    __WL_FN T __vimax_##type##_relu(T, T), __vimin_##type##_relu(T, T);
#define __WL_DPX_PICK(T, type, ...) \
    __WL_FN T __vibmax_##type(T, T, __VA_ARGS__), __vibmin_##type(T, T, __VA_ARGS__);
__WL_DPX_SIGNED(int, s32) __WL_DPX_SIGNED(unsigned, s16x2)
__WL_DPX(unsigned, u32) __WL_DPX(unsigned, u16x2)
__WL_DPX_PICK(int, s32, bool *) __WL_DPX_PICK(unsigned, u32, bool *)
__WL_DPX_PICK(unsigned, s16x2, bool *, bool *) __WL_DPX_PICK(unsigned, u16x2, bool *, bool *)

/* The trailing pack lets a project's own template of the same name win. */
template <class T> struct __wl_identity { typedef T type; };
#define __WL_LOAD(name) template <class T, class... None> __WL_FN T name(const T *, None...);
#define __WL_STORE(name) template <class T> __WL_FN void name(T *, typename __wl_identity<T>::type);
__WL_LOAD(__ldg) __WL_LOAD(__ldca) __WL_LOAD(__ldcg) __WL_LOAD(__ldcs) __WL_LOAD(__ldlu)
__WL_LOAD(__ldcv) __WL_STORE(__stwb) __WL_STORE(__stcg) __WL_STORE(__stcs) __WL_STORE(__stwt)
#define __WL_ADDRESS_SPACE(Name, name) \
    __WL_FN unsigned __is##Name(const void *); \
    __WL_FN size_t __cvta_generic_to_##name(const void *); \
    __WL_FN void *__cvta_##name##_to_generic(size_t);
__WL_ADDRESS_SPACE(Global, global) __WL_ADDRESS_SPACE(Shared, shared)
__WL_ADDRESS_SPACE(Constant, constant) __WL_ADDRESS_SPACE(Local, local)
__WL_ADDRESS_SPACE(GridConstant, grid_constant)
extern "C" __device__ unsigned __nvvm_get_smem_pointer(void *);

__WL_FN dim3 __clusterDim(), __clusterRelativeBlockIdx(), __clusterGridDimInClusters(),
    __clusterIdx();
__WL_FN unsigned __clusterDimIsSpecified(), __clusterRelativeBlockRank(), __clusterSizeInBlocks(),
    __cluster_query_shared_rank(const void *), __isCtaShared(const void *),
    __isClusterShared(const void *);
__WL_FN void *__cluster_map_shared_rank(const void *, unsigned), __cluster_barrier_arrive(),
    __cluster_barrier_arrive_relaxed(), __cluster_barrier_wait(), __threadfence_cluster(),
    cudaGridDependencySynchronize(), cudaTriggerProgrammaticLaunchCompletion();
