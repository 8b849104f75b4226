// CUB, Thrust and cuRAND, with the result types that programs depend on.
#include <algorithm>
#include <cub/cub.cuh>
#include <cub/device/dispatch/dispatch_radix_sort.cuh>
#include <cuda/std/iterator>
#include <cuda/std/tuple>
#include <cuda/std/variant>
#include <curand_kernel.h>
#include <thrust/binary_search.h>
#include <thrust/device_malloc_allocator.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/remove.h>
#include <thrust/sort.h>
#include <variant>

#define HAS_TYPE(T, ...) static_assert(std::is_same<T, decltype(__VA_ARGS__)>::value, "")

__global__ void collectives(float *data, int n, curandState *states)
{
    using Load = cub::BlockLoad<float, 128, 4, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
    using Reduce = cub::BlockReduce<float, 128>;
    __shared__ union {
        Load::TempStorage load;
        Reduce::TempStorage reduce;
    } storage;
    float items[4];
    Load(storage.load).Load(data, items, n, 0);
    cub::BlockScan<float, 128>().ExclusiveSum(items, items);
    data[0] = Reduce(storage.reduce).Sum(items) + Reduce(storage.reduce).Sum(items[0], n) +
              Reduce(storage.reduce).Reduce(items[1], cuda::maximum<>());
    curand_init(1, threadIdx.x, 0, states);
    data[1] = curand_normal(states) + curand_uniform_double(states);
    thrust::sort(thrust::seq, items, items + 4);
}

struct Product {
    template <class Tuple> __host__ __device__ double operator()(Tuple t) const
    {
        return thrust::get<0>(t) * thrust::get<1>(t);
    }
};

void algorithms(const std::vector<int> &input, float *raw, cudaStream_t stream)
{
    using namespace thrust::placeholders;
    thrust::host_vector<int> host(input.begin(), input.end());
    thrust::device_vector<int> keys = host, counts(10, 1);
    thrust::device_ptr<float> values(raw);
    std::sort(host.begin(), host.end());
    thrust::sort_by_key(thrust::cuda::par.on(stream), keys.begin(), keys.end(), values);
    keys.erase(thrust::remove_if(keys.begin(), keys.end(), _1 < 0), keys.end());
    auto ends = thrust::reduce_by_key(thrust::device, raw, raw + 4, values, counts.begin(), raw);
    auto pairs = thrust::make_zip_iterator(thrust::make_tuple(keys.begin(), values));
    auto products = thrust::make_transform_iterator(pairs, Product());

    HAS_TYPE(float *, ends.second);
    HAS_TYPE(int *, thrust::raw_pointer_cast(&keys[0]));
    HAS_TYPE(double, thrust::reduce(thrust::device, products, products + 4));
    HAS_TYPE(long, thrust::reduce(values, values + 4, 0L, thrust::plus<long>()));
    HAS_TYPE(float *, thrust::copy_if(thrust::device, keys.begin(), keys.end(), raw, _1 > 0));
    HAS_TYPE(float *, thrust::lower_bound(thrust::device, raw, raw + 4, 1.f));
    std::cout << ends.first - counts.begin() << *thrust::max_element(values, values + 4);

    size_t bytes = 0;
    CubDebugExit(cub::DeviceReduce::Sum(nullptr, bytes, raw, raw, 4, stream));
}

template <class T> struct Allocator : thrust::device_malloc_allocator<T> {
    typename thrust::device_malloc_allocator<T>::pointer last;
};

template <class Policy>
auto total(const thrust::detail::execution_policy_base<Policy> &policy, const float *values)
{
    return thrust::reduce(policy, values, values + 4, 0L);
}

int kind_of(std::variant<int, float>);
long kind_of(cuda::std::variant<int, float> value)
{
    return cuda::std::visit([](auto held) { return (long)held; }, value);
}

void lower_layers(float *raw, cub::DoubleBuffer<int> keys, cub::DoubleBuffer<float> values)
{
    Allocator<char> allocator;
    HAS_TYPE(long, total(thrust::cuda::par(allocator), raw));
    auto pairs = thrust::make_zip_iterator(raw, raw);
    const cuda::std::tuple<float, float> pair = *pairs;
    raw[cub::CurrentDevice()] = cuda::std::get<0>(*pairs) + cuda::std::get<1>(pair);

    size_t bytes = 0;
    cub::DispatchRadixSort<cub::SortOrder::Ascending, int, float, unsigned>::Dispatch(
        nullptr, bytes, keys, values, 4, 0, 32, false, nullptr);
}
