/* Warp matrix functions. */
#pragma once
#include <cuda_bf16.h>

namespace nvcuda {
namespace wmma {
struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };
namespace precision { struct tf32; }
namespace experimental {
namespace precision { struct u4; struct s4; struct b1; }
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}

/* How a fragment holds a T: `packed` of them to each stored `type`. */
template <class T, int Packed = 1> struct __stored { typedef T type; enum { packed = Packed }; };
template <class T> struct __element : __stored<T> {};
template <> struct __element<precision::tf32> : __stored<float> {};
template <> struct __element<experimental::precision::u4> : __stored<unsigned, 8> {};
template <> struct __element<experimental::precision::s4> : __stored<int, 8> {};
template <> struct __element<experimental::precision::b1> : __stored<unsigned, 32> {};

/* A lane holds a 32nd of its matrix, except that half operands always take 16 elements. */
template <class Use, int M, int N, int K, class T>
constexpr int __lane_elements = __is_same(Use, accumulator) ? M * N / 32
    : __is_same(T, __half) ? 16 : (__is_same(Use, matrix_a) ? M : N) * K / 32;

template <class Use, int M, int N, int K, class T, class Layout = void>
struct __WL_ALIGNED(8) fragment {
    typedef typename __element<T>::type element_type, storage_element_type;
    enum {
        num_elements = __lane_elements<Use, M, N, K, T>,
        num_storage_elements = num_elements / __element<T>::packed
    };
    storage_element_type x[num_storage_elements];
};

template <class Fragment>
__WL_FN void fill_fragment(Fragment &, const typename Fragment::element_type &);
template <class Fragment>
__WL_FN void load_matrix_sync(Fragment &, const void *, unsigned, layout_t = mem_row_major);
template <class Fragment>
__WL_FN void store_matrix_sync(void *, const Fragment &, unsigned, layout_t);
template <class D, class A, class B, class C>
__WL_FN void mma_sync(D &, const A &, const B &, const C &, bool = false);
template <class D, class A, class B, class C>
__WL_FN void bmma_sync(D &, const A &, const B &, const C &,
    experimental::bmmaBitOp = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC);
__WL_FN float __float_to_tf32(float);
}
}
