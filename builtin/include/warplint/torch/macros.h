/* The macros of c10/macros/Macros.h. */
#pragma once
#include <cassert>
#include <cstdint>
#include <warplint/base.h>

#define TORCH_VERSION_MAJOR 2
#define TORCH_VERSION_MINOR 14
#define TORCH_VERSION_PATCH 1

#define C10_HOST_DEVICE __host__ __device__
#define C10_HIP_HOST_DEVICE
#define C10_DEVICE __device__
#define C10_HOST __host__
#define C10_ALWAYS_INLINE __forceinline__
#define C10_NOINLINE __attribute__((noinline))
#define C10_RESTRICT __restrict
#define C10_UNUSED __attribute__((unused))
#define C10_USED __attribute__((used))
#define C10_NODISCARD
#define C10_LIKELY(condition) (condition)
#define C10_UNLIKELY(condition) (condition)
#define C10_API
#define C10_CUDA_API
#define C10_EXPORT
#define C10_IMPORT
#define TORCH_API
#define TORCH_CUDA_CPP_API
#define TORCH_CUDA_CU_API
#define C10_DIAGNOSTIC_PUSH_AND_IGNORED_IF_DEFINED(warning)
#define C10_DIAGNOSTIC_POP()
#define C10_CLANG_DIAGNOSTIC_PUSH()
#define C10_CLANG_DIAGNOSTIC_IGNORE(warning)
#define C10_CLANG_DIAGNOSTIC_POP()

#define C10_CONCATENATE_IMPL(a, b) a##b
#define C10_CONCATENATE(a, b) C10_CONCATENATE_IMPL(a, b)
#define C10_STRINGIZE_IMPL(text) #text
#define C10_STRINGIZE(text) C10_STRINGIZE_IMPL(text)
#define C10_MACRO_EXPAND(arguments) arguments
#define C10_ANONYMOUS_VARIABLE(name) C10_CONCATENATE(name, __COUNTER__)
#define C10_DISABLE_COPY_AND_ASSIGN(Class) \
    Class(const Class &) = delete; \
    Class &operator=(const Class &) = delete

#define C10_WARP_SIZE 32
constexpr uint32_t CUDA_MAX_THREADS_PER_BLOCK = 1024, CUDA_THREADS_PER_BLOCK_FALLBACK = 256;
/* PyTorch's depends on the target. */
__WL_INEXACT constexpr uint32_t CUDA_MAX_THREADS_PER_SM = 2048;
#define C10_MAX_THREADS_PER_BLOCK(threads) \
    ((threads) <= CUDA_MAX_THREADS_PER_BLOCK ? (threads) : CUDA_THREADS_PER_BLOCK_FALLBACK)
/* PyTorch lowers the number to what the target holds. This is what it leaves on every target. */
#define C10_MIN_BLOCKS_PER_SM(threads, blocks) \
    ((threads) * (blocks) <= 1024 ? (blocks) : (1023 + (threads)) / (threads))
#define C10_LAUNCH_BOUNDS_0 __launch_bounds__(256, 4)
#define C10_LAUNCH_BOUNDS_1(threads) __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads))
#define C10_LAUNCH_BOUNDS_2(threads, blocks) \
    __launch_bounds__(C10_MAX_THREADS_PER_BLOCK(threads), C10_MIN_BLOCKS_PER_SM(threads, blocks))
