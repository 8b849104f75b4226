/* CUDA's qualifiers, as annotations that survive libclang (WL_MARK_* in src/frontend/lower.h).
 * It has no include guard and undefines first, so that it can follow the toolkit's definitions. */
#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#undef __managed__
#undef __launch_bounds__
#undef __cluster_dims__
#undef __block_size__
#undef __maxnreg__
#undef __local_maxnreg__
#undef __grid_constant__
#undef __align__
#undef __noinline__
#undef __forceinline__
#undef __inline_hint__
#undef __nv_pure__

#ifdef __CUDA__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device))
#define __launch_bounds__(...) __attribute__((annotate("wl_launch_bounds", __VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((annotate("wl_cluster_dims", ##__VA_ARGS__)))
#define __WL_UNWRAP(...) __VA_ARGS__
#define __WL_BLOCK_SIZE(block, ...) \
    __attribute__((annotate("wl_block_size", __WL_UNWRAP block __VA_OPT__(, __WL_UNWRAP __VA_ARGS__))))
#define __block_size__(...) __WL_BLOCK_SIZE(__VA_ARGS__)
#define __maxnreg__(...) __attribute__((annotate("wl_maxnreg", __VA_ARGS__)))
#define __grid_constant__ __attribute__((annotate("wl_grid_constant")))
#define __align__(...) __attribute__((aligned(__VA_ARGS__), annotate("wl_align", __VA_ARGS__)))
#define __noinline__ __attribute__((annotate("wl_noinline")))
#define __forceinline__ __inline__ __attribute__((annotate("wl_forceinline")))

/* clang rejects alignas after __shared__, and libclang hides its value. The two templates let the
 * macro take a type or a number, as the keyword does. */
#ifndef alignas
extern "C++" {
template <class T> constexpr __SIZE_TYPE__ __wl_align() { return alignof(T); }
template <__SIZE_TYPE__ N> constexpr __SIZE_TYPE__ __wl_align() { return N ? N : 1; }
}
#define alignas(...) __align__(::__wl_align<__VA_ARGS__>())
#endif
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __block_size__(...)
#define __maxnreg__(...)
#define __grid_constant__
#define __align__(...) __attribute__((aligned(__VA_ARGS__)))
#define __forceinline__ __inline__
#endif

#define __local_maxnreg__(...)
#define __inline_hint__
#define __nv_pure__
