/* PyTorch's checks. A failure does not return, so what follows a check knows that it held.
 * Messages are dropped unread. As in PyTorch, a check needs no semicolon. */
#pragma once
#include <cuda_runtime.h>
#include <warplint/base.h>

namespace c10::detail {
[[noreturn]] __WL_FN void torchCheckFail();
}

#define AT_ERROR(...) ::c10::detail::torchCheckFail()
#define C10_THROW_ERROR AT_ERROR
#define TORCH_CHECK(condition, ...) if (!(condition)) { AT_ERROR(); }
#define TORCH_CHECK_INDEX TORCH_CHECK
#define TORCH_CHECK_TYPE TORCH_CHECK
#define TORCH_CHECK_VALUE TORCH_CHECK
#define TORCH_CHECK_NOT_IMPLEMENTED TORCH_CHECK
#define TORCH_INTERNAL_ASSERT TORCH_CHECK
#define TORCH_INTERNAL_ASSERT_DEBUG_ONLY TORCH_CHECK
#define STD_TORCH_CHECK TORCH_CHECK
#define CUDA_KERNEL_ASSERT TORCH_CHECK
#define TORCH_CHECK_ARG TORCH_CHECK
#define AT_CHECK TORCH_CHECK
#define AT_ASSERT(...) do { TORCH_CHECK(__VA_ARGS__) } while (false)
#define AT_ASSERTM AT_ASSERT
#define TORCH_WARN(...) ((void)0)
#define TORCH_WARN_ONCE TORCH_WARN

/* These may be followed by `<< message`. */
namespace c10::detail {
struct __message { template <class T> __message operator<<(const T &) const; };
}
#define __WL_TORCH_COMPARE(condition) TORCH_CHECK(condition) else ::c10::detail::__message()
#define TORCH_CHECK_EQ(a, b) __WL_TORCH_COMPARE((a) == (b))
#define TORCH_CHECK_NE(a, b) __WL_TORCH_COMPARE((a) != (b))
#define TORCH_CHECK_LT(a, b) __WL_TORCH_COMPARE((a) < (b))
#define TORCH_CHECK_LE(a, b) __WL_TORCH_COMPARE((a) <= (b))
#define TORCH_CHECK_GT(a, b) __WL_TORCH_COMPARE((a) > (b))
#define TORCH_CHECK_GE(a, b) __WL_TORCH_COMPARE((a) >= (b))

#define C10_CUDA_CHECK(...) AT_ASSERT((__VA_ARGS__) == cudaSuccess)
#define C10_CUDA_CHECK_WARN(...) ((void)(__VA_ARGS__))
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK(...) AT_ASSERT((__VA_ARGS__) == 0)
#define AT_CUDA_DRIVER_CHECK TORCH_CUDABLAS_CHECK
