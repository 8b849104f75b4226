/* PyTorch's streams, device guards and device helpers. */
#pragma once
#include <cublas_v2.h>
#include <mutex>
#include <warplint/torch/runtime.h>

namespace c10 {
struct __WL_INEXACT Stream {
    Device device() const;
    DeviceIndex device_index() const;
    int64_t id() const;
    void synchronize() const;
    bool query() const;
};

#define __WL_TORCH_GUARD(Name, ...) \
    struct __WL_INEXACT Name { \
        __VA_ARGS__ \
        void set_device(Device), reset_device(Device), set_index(DeviceIndex), reset_stream(Stream); \
    };
__WL_TORCH_GUARD(DeviceGuard, explicit DeviceGuard(Device);)
__WL_TORCH_GUARD(OptionalDeviceGuard, OptionalDeviceGuard(); explicit OptionalDeviceGuard(Device);
    explicit OptionalDeviceGuard(std::optional<Device>);)
__WL_TORCH_GUARD(StreamGuard, explicit StreamGuard(Stream);)

namespace cuda {
struct __WL_INEXACT CUDAStream {
    explicit CUDAStream(Stream);
    operator cudaStream_t() const;
    operator Stream() const;
    cudaStream_t stream() const;
    Stream unwrap() const;
    Device device() const;
    DeviceIndex device_index() const;
    int64_t id() const;
    void synchronize() const;
    bool query() const;
};
CUDAStream getCurrentCUDAStream(DeviceIndex = -1), getDefaultCUDAStream(DeviceIndex = -1),
    getStreamFromPool(bool is_high_priority = false, DeviceIndex = -1),
    getStreamFromExternal(cudaStream_t, DeviceIndex);
void setCurrentCUDAStream(CUDAStream), set_device(DeviceIndex), device_synchronize(),
    stream_synchronize(cudaStream_t);
DeviceIndex current_device(), device_count();
cudaError_t GetDevice(DeviceIndex *), SetDevice(DeviceIndex);

__WL_TORCH_GUARD(CUDAGuard, explicit CUDAGuard(DeviceIndex); explicit CUDAGuard(Device);)
__WL_TORCH_GUARD(OptionalCUDAGuard, OptionalCUDAGuard();
    explicit OptionalCUDAGuard(std::optional<Device>);
    explicit OptionalCUDAGuard(std::optional<DeviceIndex>);)
__WL_TORCH_GUARD(CUDAStreamGuard, explicit CUDAStreamGuard(Stream);)
__WL_TORCH_GUARD(OptionalCUDAStreamGuard, OptionalCUDAStreamGuard();
    explicit OptionalCUDAStreamGuard(Stream);
    explicit OptionalCUDAStreamGuard(std::optional<Stream>);)
__WL_TORCH_GUARD(CUDAMultiStreamGuard, explicit CUDAMultiStreamGuard(ArrayRef<CUDAStream>);)

struct __WL_INEXACT CUDAEvent {
    CUDAEvent(unsigned flags = 0);
    operator cudaEvent_t() const;
    cudaEvent_t event() const;
    void record(), record(const CUDAStream &), block(const CUDAStream &), synchronize() const;
    bool query() const;
    float elapsed_time(const CUDAEvent &) const;
};

enum class CaptureStatus { None, Active, Invalidated };
CaptureStatus currentStreamCaptureStatusMayInitCtx();
struct __WL_INEXACT CUDAStreamCaptureModeGuard { CUDAStreamCaptureModeGuard(__argument); };

namespace CUDACachingAllocator {
struct __WL_INEXACT CUDAAllocator : Allocator {};
CUDAAllocator *get();
void *raw_alloc(size_t), *raw_alloc_with_stream(size_t, cudaStream_t);
void raw_delete(void *), emptyCache(), recordStream(__argument, CUDAStream);
}

namespace compat {
template <class T> __WL_FN T max(T, T);
template <class T> __WL_FN T min(T, T);
#define __WL_TORCH_MATH(name) template <class T> __WL_FN T name(T);
__WL_TORCH_MATH(abs) __WL_TORCH_MATH(ceil) __WL_TORCH_MATH(exp) __WL_TORCH_MATH(floor)
__WL_TORCH_MATH(log) __WL_TORCH_MATH(rsqrt) __WL_TORCH_MATH(sqrt) __WL_TORCH_MATH(tanh)
}
}
}

namespace at {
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
int64_t getNumGPUs();
CaptureStatus currentStreamCaptureStatus();
Allocator *getCUDADeviceAllocator();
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

constexpr int MAX_TENSORINFO_DIMS = 25;
template <class T, class Index> struct __WL_INEXACT TensorInfo {
    T *data;
    Index sizes[MAX_TENSORINFO_DIMS], strides[MAX_TENSORINFO_DIMS];
    int dims;
    void reduceDim(int);
    int collapseDims(int = -1);
    __WL_FN bool isContiguous() const;
};
template <class T, class Index> TensorInfo<T, Index> getTensorInfo(const Tensor &);
template <class T, class Index, int Dims> struct IndexToOffset {
    static __WL_FN Index get(Index, const TensorInfo<T, Index> &);
};
}
}
namespace native { using at::cuda::detail::canUse32BitIndexMath; }
}
namespace torch::cuda {
using namespace at::cuda;
void synchronize(int64_t = -1);
}
