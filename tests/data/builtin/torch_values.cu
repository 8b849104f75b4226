// What findings may rest on in PyTorch's headers. It also compiles with the real ones.
#include <ATen/ATen.h>
#include <ATen/AccumulateType.h>
#include <ATen/Dispatch_v2.h>
#include <ATen/OpMathType.h>
#include <ATen/cuda/CUDAContext.h>
#include <ATen/cuda/CUDAEvent.h>
#include <c10/cuda/CUDAGuard.h>

#define SAME(...) static_assert(std::is_same<__VA_ARGS__>::value, "")
#define LAYOUT(T, size, alignment) static_assert(sizeof(T) == size && alignof(T) == alignment, "")
#define NUMBER(enumerator, value) static_assert(int(c10::enumerator) == value, "")

LAYOUT(at::Half, 2, 2); LAYOUT(at::BFloat16, 2, 2); LAYOUT(c10::Float8_e4m3fn, 1, 1);
LAYOUT(c10::Float8_e8m0fnu, 1, 1); LAYOUT(c10::Float4_e2m1fn_x2, 1, 1); LAYOUT(c10::qint8, 1, 1);
LAYOUT(c10::qint32, 4, 4); LAYOUT(c10::complex<at::Half>, 4, 4); LAYOUT(c10::complex<float>, 8, 8);
LAYOUT(c10::complex<double>, 16, 16); LAYOUT(c10::ScalarType, 1, 1); LAYOUT(c10::DeviceIndex, 1, 1);

NUMBER(kHalf, 5); NUMBER(kBool, 11); NUMBER(kQInt32, 14); NUMBER(kBFloat16, 15); NUMBER(kUInt64, 29);
NUMBER(kFloat8_e8m0fnu, 44); NUMBER(ScalarType::Undefined, 47); NUMBER(kCUDA, 1); NUMBER(kHIP, 6);
NUMBER(kMeta, 14); NUMBER(DeviceType::COMPILE_TIME_MAX_DEVICE_TYPES, 21);

SAME(at::acc_type<at::BFloat16, true>, float); SAME(at::acc_type<__half, true>, float);
SAME(at::acc_type<float, true>, float); SAME(at::acc_type<float, false>, double);
SAME(at::acc_type<int8_t, true>, int64_t); SAME(at::acc_type<bool, true>, bool);
SAME(at::acc_type<c10::complex<at::Half>, true>, c10::complex<float>);
SAME(at::acc_type<c10::complex<at::Half>, false>, c10::complex<float>);
SAME(at::acc_type<c10::complex<float>, false>, c10::complex<double>);
SAME(at::opmath_type<c10::Float8_e5m2>, float); SAME(at::opmath_type<__half>, __half);
SAME(at::opmath_type<c10::complex<at::Half>>, c10::complex<float>); SAME(at::opmath_type<int>, int);
SAME(decltype(at::Half() * 2), at::Half); SAME(decltype(at::Half() * 2.f), float);

static_assert(C10_MAX_THREADS_PER_BLOCK(512) == 512 && C10_MAX_THREADS_PER_BLOCK(2048) == 256, "");
static_assert(C10_MIN_BLOCKS_PER_SM(256, 4) == 4, "");

void results(const at::Tensor &x)
{
    SAME(decltype(x.size(0)), int64_t); SAME(decltype(x.stride(0)), int64_t);
    SAME(decltype(x.numel()), int64_t); SAME(decltype(x.dim()), int64_t);
    SAME(decltype(x.element_size()), int64_t); SAME(decltype(x.nbytes()), size_t);
    SAME(decltype(x.get_device()), c10::DeviceIndex); SAME(decltype(x.sizes().size()), size_t);
    SAME(decltype(x.data_ptr<float>()), float *); SAME(decltype(x.data_ptr()), void *);
    SAME(decltype(at::empty({1, 2}, x.options())), at::Tensor);
    SAME(decltype(x.view({-1})), at::Tensor);
    SAME(decltype(at::cuda::getCurrentCUDAStream()), c10::cuda::CUDAStream);
    const c10::cuda::CUDAGuard by_device(x.device()), by_index(x.get_device());
    const at::cuda::OptionalCUDAGuard if_any(device_of(x)), of_device(x.device());
    const at::cuda::CUDAStreamGuard by_stream(at::cuda::getStreamFromPool());
    at::cuda::CUDAEvent event;
    event.record(at::cuda::getCurrentCUDAStream(x.get_device()));
}

// A case that is given twice does not compile, so each of these lacks the types that are added.
void families(at::ScalarType type)
{
    AT_DISPATCH_ALL_TYPES_AND_COMPLEX_AND5(at::kHalf, at::kBFloat16, at::kBool, at::kUInt16,
        at::kComplexHalf, type, "all", [&] { static_assert(sizeof(scalar_t) <= 16, ""); });
    AT_DISPATCH_SWITCH(type, "cases",
        AT_DISPATCH_CASE_FLOATING_TYPES_AND2(at::kHalf, at::kBFloat16,
            [&] { static_assert(sizeof(scalar_t) > 1, ""); })
        AT_DISPATCH_CASE_INTEGRAL_TYPES(
            [&] { static_assert(std::is_integral<scalar_t>::value, ""); }));
    AT_DISPATCH_V2(type, "v2", AT_WRAP([&] { scalar_t a, b; }), AT_EXPAND(AT_ALL_TYPES),
        AT_EXPAND(AT_FLOAT8_TYPES), AT_EXPAND(AT_BAREBONES_UNSIGNED_TYPES), at::kHalf);
}
