/* cuda::std is the standard library, whose constexpr functions clang lets device code call. */
#pragma once
#include <cuda_runtime.h>
#include <limits>
#include <type_traits>
#include <utility>
#include <warplint/libcu/libc.h>

#define CCCL_VERSION 3000001
#define CCCL_MAJOR_VERSION 3
#define CCCL_MINOR_VERSION 0
#define CCCL_PATCH_VERSION 1

namespace cuda {
namespace std {
using namespace ::std;
/* libcu++ has these before the standard that introduced them. */
struct identity { template <class T> __WL_INLINE T operator()(T value) const { return value; } };
template <class T> using remove_cvref_t = __remove_cvref(T);
template <class To, class From> __WL_INLINE To bit_cast(const From &from) {
    return __builtin_bit_cast(To, from);
}
template <class T> __WL_INLINE void swap(T &a, T &b) { T old = a; a = b; b = old; }
template <class T> __WL_INLINE T min(const T &a, const T &b) { return b < a ? b : a; }
template <class T> __WL_INLINE T max(const T &a, const T &b) { return a < b ? b : a; }
}

template <class N, class D> __WL_INLINE auto ceil_div(N n, D d) { return (n + d - 1) / d; }
template <class N, class D> __WL_INLINE auto round_up(N n, D d) { return ceil_div(n, d) * d; }
template <class N, class D> __WL_INLINE auto round_down(N n, D d) { return n / d * d; }

struct stream_ref {
    constexpr stream_ref(cudaStream_t stream) : __stream(stream) {}
    constexpr cudaStream_t get() const { return __stream; }
    void wait() const, sync() const;
    cudaStream_t __stream;
};
}
