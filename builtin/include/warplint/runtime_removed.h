/* The runtime API that later toolkits removed and older programs still use. */
#pragma once
#include <driver_types.h>

struct __WL_INEXACT textureReference {
    int normalized; enum cudaTextureFilterMode filterMode, mipmapFilterMode;
    enum cudaTextureAddressMode addressMode[3]; struct cudaChannelFormatDesc channelDesc; int sRGB;
    unsigned maxAnisotropy; float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};
struct __WL_INEXACT surfaceReference { struct cudaChannelFormatDesc channelDesc; };
struct __WL_INEXACT cudaLaunchParams {
    void *func; dim3 gridDim, blockDim; void **args; size_t sharedMem; cudaStream_t stream;
};

__WL_C_BEGIN
__WL_RUNTIME cudaThreadSynchronize(void), cudaThreadExit(void),
    cudaThreadSetLimit(enum cudaLimit, size_t), cudaThreadGetLimit(size_t *, enum cudaLimit),
    cudaThreadSetCacheConfig(enum cudaFuncCache), cudaThreadGetCacheConfig(enum cudaFuncCache *),
    cudaLaunchCooperativeKernelMultiDevice(struct cudaLaunchParams *, unsigned,
        unsigned __WL_DEFAULT(0)),
    cudaGetTextureReference(const struct textureReference **, const void *),
    cudaUnbindTexture(const struct textureReference *);
__WL_C_END

#ifdef __cplusplus
extern "C++" {
template <class T, int Type = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __WL_INEXACT texture : textureReference {
    texture() = default;
    texture(int, cudaTextureFilterMode = cudaFilterModePoint,
        cudaTextureAddressMode = cudaAddressModeClamp);
};
template <class T, int Type = cudaSurfaceType1D> struct __WL_INEXACT surface : surfaceReference {};

template <class... Rest> __WL_RUNTIME cudaBindTexture(size_t *, const Rest &...);
template <class... Rest> __WL_RUNTIME cudaBindTexture2D(size_t *, const Rest &...);
template <class... Rest> __WL_RUNTIME cudaBindTextureToArray(const Rest &...);
template <class... Rest> __WL_RUNTIME cudaBindTextureToMipmappedArray(const Rest &...);
template <class... Rest> __WL_RUNTIME cudaBindSurfaceToArray(const Rest &...);
__WL_RUNTIME cudaUnbindTexture(const textureReference &);

/* The signatures that these had before CUDA 12 or 13. */
__WL_RUNTIME cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0),
    cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int),
    cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t, cudaGraphNode_t *, char *, size_t),
    cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t, cudaGraphNode_t *,
        cudaGraphExecUpdateResult *),
    cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *, size_t),
    cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
        cudaGraphNodeParams *),
    cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *, size_t *),
    cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t *, size_t, unsigned);
__WL_WEAK cudaError_t cudaStreamGetCaptureInfo(cudaStream_t, cudaStreamCaptureStatus *,
    unsigned long long *, cudaGraph_t *, const cudaGraphNode_t **, size_t *);
}
#endif
