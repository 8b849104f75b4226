/* The size and alignment of each collective's TempStorage, equal to CUB 3.0's. */
#pragma once
#include <warplint/traits.h>

namespace __wl {
struct layout { size_t size, align; };
template <class T> constexpr layout layout_of = {sizeof(T), alignof(T)};
constexpr layout nothing = {1, 1};

constexpr size_t larger(size_t a, size_t b) { return a < b ? b : a; }
constexpr size_t smaller(size_t a, size_t b) { return a < b ? a : b; }
constexpr size_t divide_up(size_t n, size_t unit) { return (n + unit - 1) / unit; }
constexpr bool power_of_two(size_t n) { return (n & (n - 1)) == 0; }
constexpr size_t warps(size_t threads) { return divide_up(threads, 32); }

constexpr layout array(layout element, size_t n) { return {element.size * n, element.align}; }
constexpr layout aligned_to(layout l, size_t align) {
    return {divide_up(l.size, larger(l.align, align)) * larger(l.align, align),
        larger(l.align, align)};
}
/* Fields one after another; record() adds the padding at the end. */
constexpr layout operator+(layout a, layout b) {
    return {divide_up(a.size, b.align) * b.align + b.size, larger(a.align, b.align)};
}
constexpr layout record(layout fields) { return aligned_to(fields, 1); }
/* A union. */
constexpr layout operator|(layout a, layout b) {
    return record({larger(a.size, b.size), larger(a.align, b.align)});
}
/* CUB keeps its storage as an array of words, and the widest has 16 bytes. */
constexpr layout words(layout l) { return {record(l).size, smaller(l.align, 16)}; }

/* A logical warp that cannot shuffle has a cell a lane, and half a power of two more. */
constexpr size_t warp_cells(size_t lanes) {
    size_t half = 1;
    while (2 * half < lanes)
        half *= 2;
    return lanes + half;
}
constexpr layout warp_reduce(layout t, size_t lanes) {
    return power_of_two(lanes) ? nothing
        : words(array(t, warp_cells(lanes)) + array(nothing, warp_cells(lanes)));
}
constexpr layout warp_scan(layout t, size_t lanes) {
    return power_of_two(lanes) ? nothing : words(array(t, warp_cells(lanes)));
}

constexpr size_t raking_segment(size_t threads) { return warps(threads); }
constexpr size_t raking_threads(size_t n) { return divide_up(n, raking_segment(n)); }
constexpr layout raking_grid(layout t, size_t threads) {
    size_t segment = raking_segment(threads);
    size_t padded = segment + (segment % 2 == 0 && segment > 2);
    return words(aligned_to(array(t, raking_threads(threads) * padded), 16));
}

constexpr layout reduce_by_warps(layout t, size_t n) {
    return words(array(warp_reduce(t, smaller(n, 32)), warps(n)) + array(t, warps(n) + 1));
}
constexpr layout reduce_by_raking(layout t, size_t threads) {
    return warp_reduce(t, raking_threads(threads)) | raking_grid(t, threads);
}
constexpr layout reduce_commutative(layout t, size_t threads) {
    return record(nothing + raking_grid(t, threads > 32 ? threads - 32 : 1))
        | reduce_by_raking(t, threads);
}
constexpr layout block_scan(layout t, size_t n, bool by_warps) {
    return by_warps && n % 32 == 0
        ? words(aligned_to(array(t, warps(n)) + array(nothing, warps(n)) + t, 32))
        : words(warp_scan(t, raking_threads(n)) + raking_grid(t, n) + t);
}

/* One cell in 32 is padding where the stride would hit a single bank. */
constexpr layout padded_tile(layout t, size_t cells, size_t items) {
    return array(t, cells + (items > 4 && power_of_two(items) ? cells / 32 : 0));
}
constexpr layout block_exchange(layout t, size_t threads, size_t items, bool sliced = false) {
    size_t cells = (sliced ? smaller(threads, 32) : threads) * items;
    return words(aligned_to(padded_tile(t, cells, items), 16));
}
constexpr layout warp_exchange(layout t, size_t lanes, size_t items) {
    return words(padded_tile(t, lanes * items + 1, items));
}

constexpr layout radix_rank(size_t threads, size_t bits, bool scan_by_warps, bool wide_banks) {
    layout counter = wide_banks ? layout_of<long long> : layout_of<int>;
    size_t lanes = larger(((size_t)1 << bits) / (counter.size / 2), 1) + 1;
    return words(aligned_to(
        array(counter, threads * lanes) + block_scan(counter, threads, scan_by_warps), 16));
}
constexpr layout radix_sort(layout key, layout value, size_t threads, size_t items, layout rank) {
    return rank | block_exchange(key, threads, items) | block_exchange(value, threads, items);
}
constexpr layout merge_sort(layout key, layout value, size_t tile) {
    return words(array(key, tile + 1) | array(value, tile + 1));
}
constexpr layout block_edges(layout t, size_t threads) { return words(array(t, 2 * threads)); }
constexpr layout sorting_histogram(layout t, size_t threads, size_t items, size_t bins) {
    return radix_sort(t, nothing, threads, items, radix_rank(threads, 4, true, false))
        | record(block_edges(t, threads) + array(layout_of<int>, 2 * bins));
}
}

#define __WL_TEMP_STORAGE(...) \
    static constexpr __wl::layout __layout = __VA_ARGS__; \
    struct __WL_ALIGNED(__layout.align) TempStorage { char storage[__layout.size]; };

/* A collective built without storage has its own, which lowering sizes from `temp_storage`. */
#define __WL_COLLECTIVE(Name, ...) \
    __WL_TEMP_STORAGE(__VA_ARGS__) \
    __WL_FN Name(); \
    __WL_INLINE Name(TempStorage &storage) : temp_storage(storage) {} \
    TempStorage &temp_storage;

/* A member that takes whatever CUB's overloads of that name do. */
#define __WL_MEMBER(name) template <class... Arguments> __WL_FN void name(Arguments &&...);
