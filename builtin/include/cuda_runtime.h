/* The runtime API with its C++ overloads. The analysis knows them by name, so none has a body. */
#pragma once
#define __CUDA_RUNTIME_H__
#include <cuda_runtime_api.h>
#include <library_types.h>
#if __has_include(<stdlib.h>)
#include <stdlib.h>
#endif

__WL_C_BEGIN
__WL_FN struct cudaPitchedPtr make_cudaPitchedPtr(void *, size_t, size_t, size_t);
__WL_C_END
__WL_INLINE struct cudaPos make_cudaPos(size_t x, size_t y, size_t z) {
    struct cudaPos position = {x, y, z};
    return position;
}
__WL_INLINE struct cudaExtent make_cudaExtent(size_t width, size_t height, size_t depth) {
    struct cudaExtent extent = {width, height, depth};
    return extent;
}

#ifdef __cplusplus
extern "C++" {
#define __WL_RUNTIME_OF template <class T> __WL_RUNTIME
__WL_RUNTIME_OF cudaLaunchKernel(T *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
__WL_RUNTIME_OF cudaLaunchCooperativeKernel(T *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0);
template <class... Parameters, class... Arguments>
__WL_RUNTIME cudaLaunchKernelEx(const cudaLaunchConfig_t *, void (*)(Parameters...),
    Arguments &&...);
template <class... Arguments>
__WL_RUNTIME cudaLaunchKernelEx(const cudaLaunchConfig_t *, cudaKernel_t, Arguments &&...);
__WL_RUNTIME_OF cudaFuncSetAttribute(T *, cudaFuncAttribute, int);
__WL_RUNTIME_OF cudaFuncGetAttributes(cudaFuncAttributes *, T *);
__WL_RUNTIME_OF cudaFuncSetCacheConfig(T *, cudaFuncCache);
__WL_RUNTIME_OF cudaFuncSetSharedMemConfig(T *, cudaSharedMemConfig);
__WL_RUNTIME_OF cudaFuncGetName(const char **, T *);
__WL_RUNTIME_OF cudaGetKernel(cudaKernel_t *, T *);

__WL_RUNTIME_OF cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, T, int, size_t);
__WL_RUNTIME_OF cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, T, int, size_t,
    unsigned);
__WL_RUNTIME_OF cudaOccupancyMaxPotentialBlockSize(int *, int *, T, size_t = 0, int = 0);
__WL_RUNTIME_OF cudaOccupancyMaxPotentialBlockSizeWithFlags(int *, int *, T, size_t = 0, int = 0,
    unsigned = 0);
template <class Bytes, class T>
__WL_RUNTIME cudaOccupancyMaxPotentialBlockSizeVariableSMem(int *, int *, T, Bytes, int = 0);
template <class Bytes, class T>
__WL_RUNTIME cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(int *, int *, T, Bytes,
    int = 0, unsigned = 0);
__WL_RUNTIME_OF cudaOccupancyAvailableDynamicSMemPerBlock(size_t *, T *, int, int);
__WL_RUNTIME_OF cudaOccupancyMaxPotentialClusterSize(int *, T *, const cudaLaunchConfig_t *);
__WL_RUNTIME_OF cudaOccupancyMaxActiveClusters(int *, T *, const cudaLaunchConfig_t *);

__WL_RUNTIME_OF cudaMalloc(T **, size_t);
__WL_RUNTIME_OF cudaMallocHost(T **, size_t, unsigned = 0);
__WL_RUNTIME_OF cudaMallocManaged(T **, size_t, unsigned = cudaMemAttachGlobal);
__WL_RUNTIME_OF cudaMallocPitch(T **, size_t *, size_t, size_t);
__WL_RUNTIME_OF cudaMallocAsync(T **, size_t, cudaStream_t);
__WL_RUNTIME_OF cudaMallocAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
__WL_RUNTIME_OF cudaMallocFromPoolAsync(T **, size_t, cudaMemPool_t, cudaStream_t);
__WL_RUNTIME_OF cudaHostAlloc(T **, size_t, unsigned);
__WL_RUNTIME_OF cudaHostGetDevicePointer(T **, void *, unsigned);
__WL_RUNTIME_OF cudaMemcpyToSymbol(const T &, const void *, size_t, size_t = 0,
    cudaMemcpyKind = cudaMemcpyHostToDevice);
__WL_RUNTIME_OF cudaMemcpyToSymbolAsync(const T &, const void *, size_t, size_t = 0,
    cudaMemcpyKind = cudaMemcpyHostToDevice, cudaStream_t = 0);
__WL_RUNTIME_OF cudaMemcpyFromSymbol(void *, const T &, size_t, size_t = 0,
    cudaMemcpyKind = cudaMemcpyDeviceToHost);
__WL_RUNTIME_OF cudaMemcpyFromSymbolAsync(void *, const T &, size_t, size_t = 0,
    cudaMemcpyKind = cudaMemcpyDeviceToHost, cudaStream_t = 0);
__WL_RUNTIME_OF cudaGetSymbolAddress(void **, const T &);
__WL_RUNTIME_OF cudaGetSymbolSize(size_t *, const T &);

__WL_RUNTIME cudaEventCreate(cudaEvent_t *, unsigned);
template <class T> __WL_FN cudaChannelFormatDesc cudaCreateChannelDesc();
template <cudaChannelFormatKind> __WL_FN cudaChannelFormatDesc cudaCreateChannelDesc();
__WL_FN cudaChannelFormatDesc cudaCreateChannelDescHalf(), cudaCreateChannelDescHalf1(),
    cudaCreateChannelDescHalf2(), cudaCreateChannelDescHalf4();
__WL_FN cudaGraphExec_t cudaGetCurrentGraphExec();
__WL_FN void cudaGraphSetConditional(cudaGraphConditionalHandle, unsigned);
}
#endif
