/* CUB's small types, operators and thread-level functions, with those that CUB 3 removed. */
#pragma once
#include <cuda/functional>
#include <cuda_bf16.h>
#include <warplint/thrust/iterators.h>

#define CUB_VERSION 300001
#define CUB_MAJOR_VERSION 3
#define CUB_MINOR_VERSION 0
#define CUB_SUBMINOR_VERSION 1
#define CUB_NS_QUALIFIER ::cub
#define CUB_NAMESPACE_BEGIN namespace cub {
#define CUB_NAMESPACE_END }
#define CUB_RUNTIME_FUNCTION __host__ __device__
#define CUB_WARP_THREADS(arch) 32
#define CUB_PTX_WARP_THREADS 32
#define CUB_PTX_LOG_WARP_THREADS 5
#define CUB_MIN(a, b) ((b) < (a) ? (b) : (a))
#define CUB_MAX(a, b) ((a) < (b) ? (b) : (a))
#define CUB_QUOTIENT_CEILING(n, unit) (((n) + (unit) - 1) / (unit))
#define CUB_ROUND_UP_NEAREST(n, unit) (CUB_QUOTIENT_CEILING(n, unit) * (unit))
#define CubDebug(status) ::cub::Debug((cudaError_t)(status), __FILE__, __LINE__)
#define CubDebugExit(status) if (CubDebug(status)) { exit(1); }

namespace cub {
__WL_INLINE cudaError_t Debug(cudaError_t status, const char *, int) { return status; }

struct NullType {};
template <int N> struct Int2Type { enum { VALUE = N }; };
template <int N> struct PowerOfTwo { enum { VALUE = (N & (N - 1)) == 0 }; };
template <int N> struct Log2 { enum { VALUE = N > 1 ? 32 - __builtin_clz(N - 1) : 0 }; };
template <bool Condition, class Then, class Else> struct If {
    typedef __wl::either<Condition, Then, Else> Type;
};
template <class T> struct __WL_ALIGNED(alignof(T) < 16 ? alignof(T) : 16) Uninitialized {
    __WL_INLINE T &Alias() { return reinterpret_cast<T &>(*this); }
    char storage[sizeof(T)];
};
/* The widest word that divides both the size and the alignment. */
template <class T> struct UnitWord {
    template <size_t N, class Wide, class Narrow>
    using __pick = __wl::either<sizeof(T) % N == 0 && alignof(T) % N == 0, Wide, Narrow>;
    typedef __pick<4, unsigned, __pick<2, unsigned short, unsigned char>> ShuffleWord;
    typedef __pick<8, unsigned long long, ShuffleWord> VolatileWord;
    typedef __pick<16, ulonglong2, VolatileWord> DeviceWord;
};
template <class K, class V> struct KeyValuePair {
    typedef K Key;
    typedef V Value;
    KeyValuePair() = default;
    __WL_INLINE KeyValuePair(const K &k, const V &v) : key(k), value(v) {}
    __WL_FN bool operator!=(const KeyValuePair &) const;
    K key;
    V value;
};
template <class T> struct DoubleBuffer {
    __WL_FN DoubleBuffer(T * = 0, T * = 0);
    __WL_FN T *Current(), *Alternate();
    T *d_buffers[2];
    int selector;
};
template <class T> struct Traits {
    typedef __wl::either<sizeof(T) == 1, unsigned char, __wl::either<sizeof(T) == 2, unsigned short,
        __wl::either<sizeof(T) == 4, unsigned, unsigned long long>>> UnsignedBits;
    static __WL_FN UnsignedBits TwiddleIn(UnsignedBits), TwiddleOut(UnsignedBits);
    static __WL_FN T Max(), Lowest();
};
template <class T> struct NumericTraits : Traits<T> {};
template <class T> struct FpLimits : Traits<T> {};

#define __WL_CUB_OPERATOR(Name, R) \
    struct Name { template <class T, class U> __WL_FN R operator()(const T &, const U &) const; };
__WL_CUB_OPERATOR(Sum, T) __WL_CUB_OPERATOR(Difference, T) __WL_CUB_OPERATOR(Division, T)
__WL_CUB_OPERATOR(Min, T) __WL_CUB_OPERATOR(Max, T) __WL_CUB_OPERATOR(ArgMin, T)
__WL_CUB_OPERATOR(ArgMax, T) __WL_CUB_OPERATOR(Equality, bool) __WL_CUB_OPERATOR(Inequality, bool)

enum CacheLoadModifier { LOAD_DEFAULT, LOAD_CA, LOAD_CG, LOAD_CS, LOAD_CV, LOAD_LDG,
    LOAD_VOLATILE };
enum CacheStoreModifier { STORE_DEFAULT, STORE_WB, STORE_CG, STORE_CS, STORE_WT, STORE_VOLATILE };
template <CacheLoadModifier, class Iterator>
__WL_FN thrust::iterator_value_t<Iterator> ThreadLoad(Iterator);
template <CacheStoreModifier, class Iterator, class T> __WL_FN void ThreadStore(Iterator, T);
template <class T, int N, class... Rest> __WL_FN T ThreadReduce(const T (&)[N], Rest...);
template <int Lanes, class T> __WL_FN T ShuffleUp(T, int, int, unsigned);
template <int Lanes, class T> __WL_FN T ShuffleDown(T, int, int, unsigned);
template <int Lanes, class T> __WL_FN T ShuffleIndex(T, int, unsigned);
template <int Lanes> __WL_FN unsigned WarpMask(unsigned);
template <class T> __WL_FN unsigned BFE(T, unsigned, unsigned);
__WL_FN unsigned LaneId(), WarpId(), LaneMaskLt(), LaneMaskLe(), LaneMaskGt(), LaneMaskGe();
__WL_FN int RowMajorTid(int, int, int);
__WL_FN void CTA_SYNC(), WARP_SYNC(unsigned);
namespace detail {
template <class T, class U> __WL_FN void uninitialized_copy_single(T *, U &&);
template <class T, class U> __WL_FN void uninitialized_copy(T *, U &&);
}
template <class N, class D> __WL_INLINE N DivideAndRoundUp(N n, D d) { return (n + d - 1) / d; }

#define __WL_CUB_ITERATOR(Name, Value, ...) \
    template <__VA_ARGS__, class Offset = ptrdiff_t> \
    struct __WL_INEXACT Name : thrust::__iterator<Value> { \
        template <class... Arguments> __WL_FN Name(Arguments...); \
    };
template <class It> using __indexed = KeyValuePair<ptrdiff_t, thrust::iterator_value_t<It>>;
__WL_CUB_ITERATOR(CountingInputIterator, T, class T)
__WL_CUB_ITERATOR(ConstantInputIterator, T, class T)
__WL_CUB_ITERATOR(TransformInputIterator, T, class T, class Op, class Input)
__WL_CUB_ITERATOR(CacheModifiedInputIterator, T, CacheLoadModifier, class T)
__WL_CUB_ITERATOR(ArgIndexInputIterator, __indexed<Input>, class Input)
template <class Offset = ptrdiff_t> using DiscardOutputIterator = thrust::discard_iterator<>;
}
