/* PyTorch's checks. A failure does not return, so what follows a check knows that it held.
 * Messages are dropped unread. As in PyTorch, a check needs no semicolon. */
#pragma once
#include <cuda_runtime.h>
#include <exception>
#include <iosfwd>
#include <warplint/torch/macros.h>

namespace c10 {
struct __WL_INEXACT Error : std::exception {};
}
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
#define CUDA_KERNEL_ASSERT_MSG TORCH_CHECK
#define CUDA_KERNEL_ASSERT_PRINTF TORCH_CHECK
#define CUDA_KERNEL_ASSERT_VERBOSE TORCH_CHECK
#define TORCH_CHECK_ARG TORCH_CHECK
#define TORCH_CHECK_LINALG TORCH_CHECK
#define TORCH_CHECK_WITH(error, ...) TORCH_CHECK(__VA_ARGS__)
#define AT_CHECK TORCH_CHECK
#define AT_ASSERT(...) do { TORCH_CHECK(__VA_ARGS__) } while (false)
#define AT_ASSERTM AT_ASSERT
#define TORCH_WARN(...) ((void)0)
#define TORCH_WARN_ONCE TORCH_WARN
#define TORCH_WARN_DEPRECATION TORCH_WARN

/* These may be followed by `<< message`. */
namespace c10::detail {
struct __message {
    template <class T> __message operator<<(const T &) const;
    __message operator<<(std::ostream &(*)(std::ostream &)) const;
};
}
#define __WL_TORCH_COMPARE(condition) TORCH_CHECK(condition) else ::c10::detail::__message()
#define TORCH_CHECK_EQ(a, b) __WL_TORCH_COMPARE((a) == (b))
#define TORCH_CHECK_NE(a, b) __WL_TORCH_COMPARE((a) != (b))
#define TORCH_CHECK_LT(a, b) __WL_TORCH_COMPARE((a) < (b))
#define TORCH_CHECK_LE(a, b) __WL_TORCH_COMPARE((a) <= (b))
#define TORCH_CHECK_GT(a, b) __WL_TORCH_COMPARE((a) > (b))
#define TORCH_CHECK_GE(a, b) __WL_TORCH_COMPARE((a) >= (b))
#define TORCH_DCHECK_EQ TORCH_CHECK_EQ
#define TORCH_DCHECK_NE TORCH_CHECK_NE
#define TORCH_DCHECK_LT TORCH_CHECK_LT
#define TORCH_DCHECK_LE TORCH_CHECK_LE
#define TORCH_DCHECK_GT TORCH_CHECK_GT
#define TORCH_DCHECK_GE TORCH_CHECK_GE

/* The logging of glog, which c10 imitates. */
#define VLOG(level) ::c10::detail::__message()
#define __WL_LOG_INFO VLOG(0)
#define __WL_LOG_WARNING VLOG(0)
#define __WL_LOG_ERROR VLOG(0)
#define __WL_LOG_FATAL (AT_ERROR(), VLOG(0))
#define LOG(severity) __WL_LOG_##severity
#define LOG_IF(severity, condition) if (!(condition)) {} else __WL_LOG_##severity
#define VLOG_IF(level, condition) VLOG(level)

#define C10_CUDA_CHECK(...) AT_ASSERT((__VA_ARGS__) == cudaSuccess)
#define C10_CUDA_CHECK_WARN(...) ((void)(__VA_ARGS__))
#define C10_CUDA_KERNEL_LAUNCH_CHECK() C10_CUDA_CHECK(cudaGetLastError())
#define C10_CUDA_IGNORE_ERROR C10_CUDA_CHECK_WARN
#define STD_CUDA_CHECK C10_CUDA_CHECK
#define STD_CUDA_KERNEL_LAUNCH_CHECK C10_CUDA_KERNEL_LAUNCH_CHECK
#define AT_CUDA_CHECK C10_CUDA_CHECK
#define THCudaCheck C10_CUDA_CHECK
#define TORCH_CUDABLAS_CHECK(...) AT_ASSERT((__VA_ARGS__) == 0)
#define AT_CUDA_DRIVER_CHECK TORCH_CUDABLAS_CHECK
#define C10_CUDA_DRIVER_CHECK TORCH_CUDABLAS_CHECK
#define AT_CUDA_NVRTC_CHECK TORCH_CUDABLAS_CHECK
#define AT_CUDNN_CHECK TORCH_CUDABLAS_CHECK
#define TORCH_CUDASPARSE_CHECK TORCH_CUDABLAS_CHECK
#define TORCH_CUSOLVER_CHECK TORCH_CUDABLAS_CHECK
#define TORCH_ERROR_CODE_CHECK TORCH_CUDABLAS_CHECK
#define STABLE_TORCH_ERROR_CODE_CHECK TORCH_CUDABLAS_CHECK
