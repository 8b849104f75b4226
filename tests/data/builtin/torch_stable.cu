// An extension on PyTorch's stable ABI. It also compiles with the real headers.
#include <cuda_runtime.h>
#include <torch/csrc/inductor/aoti_torch/c/shim.h>
#include <torch/csrc/stable/accelerator.h>
#include <torch/csrc/stable/library.h>
#include <torch/csrc/stable/macros.h>
#include <torch/csrc/stable/ops.h>
#include <torch/csrc/stable/tensor.h>
#include <torch/headeronly/core/Dispatch_v2.h>

using torch::headeronly::ScalarType;
using torch::stable::Tensor;

template <class T> __global__ void copy(const T *in, T *out) { out[blockIdx.x] = in[blockIdx.x]; }

template <class T> void launch(const Tensor &x, Tensor &out, void *stream)
{
    copy<<<x.numel(), 1, 0, (cudaStream_t)stream>>>(x.const_data_ptr<T>(), out.mutable_data_ptr<T>());
}

Tensor forward(const Tensor &x)
{
    STD_TORCH_CHECK(x.is_cuda() && x.scalar_type() != ScalarType::Bool, "got ", x.dim());
    const torch::stable::accelerator::DeviceGuard guard(x.get_device_index());
    void *stream = nullptr;
    TORCH_ERROR_CODE_CHECK(aoti_torch_get_current_cuda_stream(x.get_device_index(), &stream));
    Tensor out = torch::stable::new_empty(torch::stable::contiguous(x), {x.size(0), 1});
    THO_DISPATCH_V2(x.scalar_type(), "copy", AT_WRAP([&] { launch<scalar_t>(x, out, stream); }),
        AT_EXPAND(AT_FLOATING_TYPES), ScalarType::Half);
    STD_CUDA_KERNEL_LAUNCH_CHECK();
    return out;
}

STABLE_TORCH_LIBRARY(example, m) { m.def("forward(Tensor x) -> Tensor"); }
STABLE_TORCH_LIBRARY_IMPL(example, CUDA, m) { m.impl("forward", TORCH_BOX(&forward)); }
