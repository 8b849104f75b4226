/* PyTorch's stable ABI, with its header-only types and its C interface. */
#pragma once
#include <cuda_runtime.h>
#include <warplint/torch/bindings.h>
#include <warplint/torch/dispatch.h>

typedef int32_t AOTITorchError;
typedef uint64_t StableIValue;
typedef struct AtenTensorOpaque *AtenTensorHandle;
#define AOTI_TORCH_SUCCESS 0
#define TORCH_SUCCESS 0
extern "C" {
AOTITorchError aoti_torch_get_current_cuda_stream(int32_t device_index, void **stream),
    aoti_torch_get_current_device_index(int32_t *device_index),
    torch_get_current_cuda_blas_handle(void **handle),
    torch_set_current_cuda_stream(void *stream, int32_t device_index),
    torch_get_cuda_stream_from_pool(bool is_high_priority, int32_t device_index, void **stream),
    torch_cuda_stream_synchronize(void *stream, int32_t device_index);
}

namespace torch::headeronly {
using c10::BFloat16, c10::complex, c10::CppTypeToScalarType, c10::DeviceType, c10::Float4_e2m1fn_x2,
    c10::Float8_e4m3fn, c10::Float8_e4m3fnuz, c10::Float8_e5m2, c10::Float8_e5m2fnuz,
    c10::Float8_e8m0fnu, c10::Half, c10::kCPU, c10::kCUDA, c10::Layout, c10::MemoryFormat,
    c10::ScalarType, c10::toString, at::DefaultPtrTraits, at::RestrictPtrTraits;
template <class T> using HeaderOnlyArrayRef = c10::ArrayRef<T>;
typedef HeaderOnlyArrayRef<int64_t> IntHeaderOnlyArrayRef;
template <__WL_ACCESSOR_PARAMETERS>
using HeaderOnlyTensorAccessor = at::TensorAccessor<T, N, Traits, Index>;
template <__WL_ACCESSOR_PARAMETERS>
using HeaderOnlyGenericPackedTensorAccessor = at::GenericPackedTensorAccessor<T, N, Traits, Index>;
namespace impl { using c10::impl::ScalarTypeToCPPType, c10::impl::ScalarTypeToCPPTypeT; }
}

namespace torch::stable {
namespace accelerator {
typedef int32_t DeviceIndex;
struct __WL_INEXACT DeviceGuard {
    explicit DeviceGuard(DeviceIndex);
    void set_index(DeviceIndex);
};
struct __WL_INEXACT Stream {
    int64_t id() const;
    void *nativeHandle() const;
};
Stream getCurrentStream(DeviceIndex);
DeviceIndex getCurrentDeviceIndex();
}
using accelerator::DeviceIndex, headeronly::DeviceType, headeronly::IntHeaderOnlyArrayRef,
    headeronly::Layout, headeronly::ScalarType;

struct __WL_INEXACT Device {
    Device(DeviceType, DeviceIndex = -1); Device(const std::string &);
    DeviceType type() const;
    DeviceIndex index() const;
    bool is_cuda() const, is_cpu() const, has_index() const, operator==(const Device &) const,
        operator!=(const Device &) const;
};

struct Tensor {
    void *__handle, *__owners;
    Tensor(); explicit Tensor(AtenTensorHandle);
    AtenTensorHandle get() const;
    int64_t size(int64_t) const, stride(int64_t) const, numel() const, dim() const,
        storage_offset() const;
    size_t element_size() const;
    IntHeaderOnlyArrayRef sizes() const, strides() const;
    ScalarType scalar_type() const;
    Layout layout() const;
    Device device() const;
    int8_t get_device() const;
    DeviceIndex get_device_index() const;
    bool defined() const, has_storage() const, is_cuda() const, is_cpu() const, is_contiguous() const;
    void *data_ptr() const, *mutable_data_ptr() const;
    const void *const_data_ptr() const;
    template <class T> T *mutable_data_ptr() const;
    template <class T> const T *const_data_ptr() const;
};

Tensor empty(IntHeaderOnlyArrayRef size, __WL_ANYTHING),
    full(IntHeaderOnlyArrayRef size, double value, __WL_ANYTHING), empty_like(const Tensor &),
    new_empty(const Tensor &, IntHeaderOnlyArrayRef size, __WL_ANYTHING),
    new_zeros(const Tensor &, IntHeaderOnlyArrayRef size, __WL_ANYTHING),
    from_blob(void *, IntHeaderOnlyArrayRef sizes, __WL_ANYTHING);
#define __WL_STABLE_OPERATIONS(X) \
    X(amax) X(bitwise_and) X(bitwise_or) X(clone) X(contiguous) X(copy_) X(fill_) X(flatten) \
    X(floor_divide) X(index_select) X(matmul) X(narrow) X(pad) X(permute) X(reshape) X(select) \
    X(squeeze) X(subtract) X(sum) X(sum_out) X(to) X(transpose) X(unsqueeze) X(view) X(zero_)
__WL_STABLE_OPERATIONS(__WL_TENSOR_FUNCTION_OF)
using at::get_num_threads, at::parallel_for;

namespace detail {
template <class T> StableIValue from(T);
template <class T> T to(StableIValue);
}
}

#define STABLE_TORCH_LIBRARY TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_FRAGMENT TORCH_LIBRARY
#define STABLE_TORCH_LIBRARY_IMPL TORCH_LIBRARY_IMPL
#define TORCH_BOX TORCH_FN
