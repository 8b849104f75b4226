/* Atomic functions, in their device, block and system scopes. */
#pragma once
#include <vector_types.h>

#define __WL_ATOMIC(op, T, ...) \
    __WL_WEAK T atomic##op(T *, T, ##__VA_ARGS__); \
    __WL_WEAK T atomic##op##_block(T *, T, ##__VA_ARGS__); \
    __WL_WEAK T atomic##op##_system(T *, T, ##__VA_ARGS__);
#define __WL_ATOMIC_BITS(T) \
    __WL_ATOMIC(Min, T) __WL_ATOMIC(Max, T) __WL_ATOMIC(And, T) __WL_ATOMIC(Or, T) \
    __WL_ATOMIC(Xor, T)
#define __WL_ATOMIC_INTEGER(T) \
    __WL_ATOMIC_BITS(T) __WL_ATOMIC(Add, T) __WL_ATOMIC(Exch, T) __WL_ATOMIC(CAS, T, T)

__WL_ATOMIC_INTEGER(int) __WL_ATOMIC_INTEGER(unsigned) __WL_ATOMIC_INTEGER(unsigned long long)
__WL_ATOMIC_BITS(long long)
__WL_ATOMIC(Sub, int) __WL_ATOMIC(Sub, unsigned) __WL_ATOMIC(Inc, unsigned)
__WL_ATOMIC(Dec, unsigned) __WL_ATOMIC(CAS, unsigned short, unsigned short)
__WL_ATOMIC(Add, float) __WL_ATOMIC(Add, double) __WL_ATOMIC(Add, float2) __WL_ATOMIC(Add, float4)
__WL_ATOMIC(Exch, float)
/* Any type of 16 bytes. */
template <class T, char (*)[sizeof(T) == 16 ? 1 : -1] = nullptr> __WL_FN T atomicCAS(T *, T, T);
template <class T, char (*)[sizeof(T) == 16 ? 1 : -1] = nullptr> __WL_FN T atomicExch(T *, T);

enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };
#define __WL_NV_ATOMIC(name) \
    template <class T, class... Rest> __WL_FN T __nv_atomic_##name(T *, Rest...);
#define __WL_NV_ATOMIC_UPDATE(op) __WL_NV_ATOMIC(op) __WL_NV_ATOMIC(fetch_##op)
__WL_NV_ATOMIC(load) __WL_NV_ATOMIC(load_n) __WL_NV_ATOMIC(store) __WL_NV_ATOMIC(store_n)
__WL_NV_ATOMIC(exchange) __WL_NV_ATOMIC(exchange_n) __WL_NV_ATOMIC(compare_exchange)
__WL_NV_ATOMIC(compare_exchange_n) __WL_NV_ATOMIC_UPDATE(add) __WL_NV_ATOMIC_UPDATE(sub)
__WL_NV_ATOMIC_UPDATE(and) __WL_NV_ATOMIC_UPDATE(or) __WL_NV_ATOMIC_UPDATE(xor)
__WL_NV_ATOMIC_UPDATE(min) __WL_NV_ATOMIC_UPDATE(max)
__WL_FN void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);
