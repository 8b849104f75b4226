// What nvcc makes visible without an #include, and what projects redefine.
#include <cuda_bf16.h>
#include <cuda_fp8.h>
#include <math_constants.h>

texture<uchar4, 2, cudaReadModeNormalizedFloat> image;
struct alignas(double) Pair { int a, b; };
static_assert(alignof(Pair) == 8 && min(3, 2u) == 2 && dim3(4, 5).z == 1, "");

// Polyfills for old targets.
static __device__ double atomicAdd(double *address, double value) { return *address += value; }
static __device__ half __hmax(half a, half b) { return __hgt(a, b) ? a : b; }
template <class T> __device__ T __ldg(const T *p) { return *p; }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }

__host__ __device__ __noinline__ float either_side(float x)
{
    __syncthreads();
    return std::exp(x) + sqrt(2) + std::abs(1L) + fminf(x, CUDART_INF_F) + rsqrt(x) + isnan(x);
}

template <int N>
__global__ void __launch_bounds__(N, 2) __cluster_dims__(2, 1, 1)
    kernel(double *out, const __grid_constant__ Pair pair, cudaTextureObject_t t, half2 *h)
{
    __shared__ alignas(16) half tile[N];
    volatile half *cell = tile;
    half x = cell[0];
    cell[1] = x;
    tile[threadIdx.x] = 0.0f;
    x += __hmax(x, half(1)) * __float2half(tex2D<float>(t, 0.f, 1.f) + tex2D(image, 0, 1).w);
    h[0] = __hfma2(h[1] * h[2], make_half2(x, 0.0f), __shfl_xor_sync(~0u, h[3], 1));
    half2 braced = {0.0f, x};
    nv_bfloat16 b = (nv_bfloat16)x;
    __nv_fp8_e4m3 small(b);
    atomicAdd(out, __shfl_down_sync(~0u, __ldg(out), 1) + float(small) + int(braced.x));
    assert(pair.a < warpSize);
    printf("%f", __expf(either_side(b)));
    free(malloc(__popc(__ballot_sync(__activemask(), 1))));
}

void launch(double *out, int n)
{
    int grid, block;
    cudaMalloc(&out, n);
    cudaOccupancyMaxPotentialBlockSize(&grid, &block, kernel<64>);
    cudaFuncSetAttribute(kernel<64>, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 16);
    kernel<64><<<min(n, 65535), 64, 0, cudaStreamPerThread>>>(out, {}, 0, nullptr);

    cudaLaunchAttribute attribute = {cudaLaunchAttributeClusterDimension};
    attribute.val.clusterDim = {2, 1, 1};
    cudaLaunchConfig_t config = {grid, block, 0, cudaStreamLegacy, &attribute, 1};
    cudaLaunchKernelEx(&config, kernel<128>, out, Pair{}, 0, nullptr);
    cudaLaunchCooperativeKernel((void *)kernel<32>, grid, block, nullptr);

    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    cudaMemPrefetchAsync(out, device.clockRate, 0);
    cudaBindTextureToArray(image, (cudaArray_t)0);
    cudaThreadSynchronize();
}
