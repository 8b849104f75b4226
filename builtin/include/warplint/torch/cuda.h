/* PyTorch's streams, device guards and device helpers. */
#pragma once
#include <cublas_v2.h>
#include <mutex>
#include <warplint/torch/tensor.h>

namespace c10 {
#define __WL_TORCH_GUARD(Name) \
    struct __WL_INEXACT Name { \
        Name(__WL_ANY); \
        void set_device(__argument), set_index(int), reset_device(__argument); \
    };
__WL_TORCH_GUARD(DeviceGuard) __WL_TORCH_GUARD(OptionalDeviceGuard) __WL_TORCH_GUARD(InferenceMode)
namespace cuda {
__WL_TORCH_GUARD(CUDAGuard) __WL_TORCH_GUARD(OptionalCUDAGuard) __WL_TORCH_GUARD(CUDAStreamGuard)

struct __WL_INEXACT CUDAStream {
    operator cudaStream_t() const;
    cudaStream_t stream() const;
    void synchronize() const;
    DeviceIndex device_index() const;
    Device device() const;
};
CUDAStream getCurrentCUDAStream(int = -1), getDefaultCUDAStream(int = -1),
    getStreamFromPool(bool = false, int = -1), getStreamFromExternal(cudaStream_t, int);
void setCurrentCUDAStream(CUDAStream), set_device(int), device_synchronize();
DeviceIndex current_device(), device_count();
}
}

namespace at {
__WL_TORCH_GUARD(NoGradGuard)
struct __WL_INEXACT Context {
    bool deterministicAlgorithms() const, allowTF32CuBLAS() const;
    void alertNotDeterministic(__argument) const;
};
Context &globalContext();

struct __WL_INEXACT PhiloxCudaState {};
struct __WL_INEXACT Generator {
    std::mutex mutex_;
    Generator(const Generator &);
    std::mutex &mutex() const;
    template <class T> T *get() const;
    PhiloxCudaState philox_cuda_state(uint64_t);
    std::pair<uint64_t, uint64_t> philox_engine_inputs(uint64_t);
};
typedef Generator CUDAGeneratorImpl;
template <class T> T *get_generator_or_default(__argument, const Generator &);
template <class T> T *check_generator(__argument);

namespace cuda {
using namespace c10::cuda;
cudaDeviceProp *getCurrentDeviceProperties(), *getDeviceProperties(int);
cublasHandle_t getCurrentCUDABlasHandle();
bool is_available();
constexpr int warp_size() { return 32; }
template <class T> __WL_INLINE T ATenCeilDiv(T n, T unit) { return ceil_div(n, unit); }

namespace philox { __WL_FN std::tuple<uint64_t, uint64_t> unpack(PhiloxCudaState); }
namespace detail {
const Generator &getDefaultCUDAGenerator(int = -1);
constexpr int CUDA_NUM_THREADS = 1024;
constexpr int GET_BLOCKS(int64_t n, int64_t threads = CUDA_NUM_THREADS) {
    return (n - 1) / threads + 1;
}
bool canUse32BitIndexMath(const Tensor &, int64_t = INT32_MAX);
}
}
}
namespace torch::cuda {
using namespace at::cuda;
void synchronize(int64_t = -1);
}
