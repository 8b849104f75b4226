// A PyTorch extension.
#include <ATen/cuda/Atomic.cuh>
#include <ATen/cuda/CUDAContext.h>
#include <c10/cuda/CUDAGuard.h>
#include <torch/extension.h>

template <class T>
__global__ void scale(torch::PackedTensorAccessor32<T, 2, torch::RestrictPtrTraits> x, T *sum)
{
    T value = x[blockIdx.x][threadIdx.x] * 2;
    value += exp(value) > 0 ? max(value, T(0)) : x.size(1);
    atomicAdd(sum, value);
}

std::vector<torch::Tensor> forward(torch::Tensor x, const std::optional<at::Tensor> &bias)
{
    TORCH_CHECK(x.is_cuda() && x.dtype() == torch::kFloat16, "got ", x.sizes())
    TORCH_CHECK(x.sizes() == torch::IntArrayRef({x.size(0), 4}) && x.type().is_cuda());
    TORCH_CHECK_LE(x.size(-1), 1024) << "too wide";
    const at::cuda::OptionalCUDAGuard guard(device_of(x));
    auto sum = torch::zeros({x.size(0), 1}, x.options().dtype(at::kFloat)).view({-1}).contiguous();
    AT_DISPATCH_FLOATING_TYPES_AND2(at::kHalf, at::ScalarType::BFloat16, x.scalar_type(), "scale", [&] {
        scale<scalar_t><<<x.size(0), x.size(1), 0, at::cuda::getCurrentCUDAStream()>>>(
            x.packed_accessor32<scalar_t, 2, torch::RestrictPtrTraits>(), sum.data_ptr<scalar_t>());
        C10_CUDA_KERNEL_LAUNCH_CHECK();
    });
    return {bias ? sum + *bias : sum * 2, x};
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, m)
{
    m.def("forward", &forward, "Scales", py::arg("x"), py::arg("bias") = py::none());
}

TORCH_LIBRARY_IMPL(example, CUDA, m) { m.impl("forward", torch::kCUDA, TORCH_FN(forward)); }
