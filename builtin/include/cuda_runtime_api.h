/* The runtime API: devices, streams, events, launches and occupancy. */
#pragma once
#define __CUDA_RUNTIME_API_H__
#define CUDART_VERSION __WL_TOOLKIT
#define __CUDART_API_VERSION CUDART_VERSION
#include <driver_types.h>
#include <warplint/runtime_graphs.h>
#include <warplint/runtime_memory.h>
#include <warplint/runtime_removed.h>
#include <warplint/runtime_resources.h>

__WL_C_BEGIN
__WL_RUNTIME cudaDeviceReset(void);
__WL_RUNTIME cudaDeviceSynchronize(void);
__WL_RUNTIME cudaDeviceSetLimit(enum cudaLimit, size_t);
__WL_RUNTIME cudaDeviceGetLimit(size_t *, enum cudaLimit);
__WL_RUNTIME cudaDeviceGetTexture1DLinearMaxWidth(size_t *, const struct cudaChannelFormatDesc *,
    int);
__WL_RUNTIME cudaDeviceGetCacheConfig(enum cudaFuncCache *);
__WL_RUNTIME cudaDeviceGetStreamPriorityRange(int *, int *);
__WL_RUNTIME cudaDeviceSetCacheConfig(enum cudaFuncCache);
__WL_RUNTIME cudaDeviceGetByPCIBusId(int *, const char *);
__WL_RUNTIME cudaDeviceGetPCIBusId(char *, int, int);
__WL_RUNTIME cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *);
__WL_RUNTIME cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig);
__WL_RUNTIME cudaGetLastError(void);
__WL_RUNTIME cudaPeekAtLastError(void);
__WL_FN const char *cudaGetErrorName(cudaError_t);
__WL_FN const char *cudaGetErrorString(cudaError_t);
__WL_RUNTIME cudaGetDeviceCount(int *);
__WL_RUNTIME cudaGetDeviceProperties(struct cudaDeviceProp *, int);
__WL_RUNTIME cudaDeviceGetAttribute(int *, enum cudaDeviceAttr, int);
__WL_RUNTIME cudaDeviceGetDefaultMemPool(cudaMemPool_t *, int);
__WL_RUNTIME cudaDeviceSetMemPool(int, cudaMemPool_t);
__WL_RUNTIME cudaDeviceGetMemPool(cudaMemPool_t *, int);
__WL_RUNTIME cudaDeviceGetP2PAttribute(int *, enum cudaDeviceP2PAttr, int, int);
__WL_RUNTIME cudaChooseDevice(int *, const struct cudaDeviceProp *);
__WL_RUNTIME cudaInitDevice(int, unsigned, unsigned);
__WL_RUNTIME cudaSetDevice(int);
__WL_RUNTIME cudaGetDevice(int *);
__WL_RUNTIME cudaSetValidDevices(int *, int);
__WL_RUNTIME cudaSetDeviceFlags(unsigned);
__WL_RUNTIME cudaGetDeviceFlags(unsigned *);
__WL_RUNTIME cudaStreamCreate(cudaStream_t *);
__WL_RUNTIME cudaStreamCreateWithFlags(cudaStream_t *, unsigned);
__WL_RUNTIME cudaStreamCreateWithPriority(cudaStream_t *, unsigned, int);
__WL_RUNTIME cudaStreamGetPriority(cudaStream_t, int *);
__WL_RUNTIME cudaStreamGetFlags(cudaStream_t, unsigned *);
__WL_RUNTIME cudaStreamGetId(cudaStream_t, unsigned long long *);
__WL_RUNTIME cudaStreamGetDevice(cudaStream_t, int *);
__WL_RUNTIME cudaCtxResetPersistingL2Cache(void);
__WL_RUNTIME cudaStreamCopyAttributes(cudaStream_t, cudaStream_t);
__WL_RUNTIME cudaStreamGetAttribute(cudaStream_t, cudaLaunchAttributeID,
    cudaLaunchAttributeValue *);
__WL_RUNTIME cudaStreamSetAttribute(cudaStream_t, cudaLaunchAttributeID,
    const cudaLaunchAttributeValue *);
__WL_RUNTIME cudaStreamDestroy(cudaStream_t);
__WL_RUNTIME cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaStreamAddCallback(cudaStream_t, cudaStreamCallback_t, void *, unsigned);
__WL_RUNTIME cudaStreamSynchronize(cudaStream_t);
__WL_RUNTIME cudaStreamQuery(cudaStream_t);
__WL_RUNTIME cudaStreamAttachMemAsync(cudaStream_t, void *, size_t __WL_DEFAULT(0),
    unsigned __WL_DEFAULT(4));
__WL_RUNTIME cudaStreamBeginCapture(cudaStream_t, enum cudaStreamCaptureMode);
__WL_RUNTIME cudaThreadExchangeStreamCaptureMode(enum cudaStreamCaptureMode *);
__WL_RUNTIME cudaStreamEndCapture(cudaStream_t, cudaGraph_t *);
__WL_RUNTIME cudaStreamIsCapturing(cudaStream_t, enum cudaStreamCaptureStatus *);
__WL_RUNTIME cudaStreamGetCaptureInfo(cudaStream_t, enum cudaStreamCaptureStatus *,
    unsigned long long * __WL_DEFAULT(0), cudaGraph_t * __WL_DEFAULT(0),
    const cudaGraphNode_t ** __WL_DEFAULT(0), const cudaGraphEdgeData ** __WL_DEFAULT(0),
    size_t * __WL_DEFAULT(0));
__WL_RUNTIME cudaStreamUpdateCaptureDependencies(cudaStream_t, cudaGraphNode_t *,
    const cudaGraphEdgeData *, size_t, unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaEventCreate(cudaEvent_t *);
__WL_RUNTIME cudaEventCreateWithFlags(cudaEvent_t *, unsigned);
__WL_RUNTIME cudaEventRecord(cudaEvent_t, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t __WL_DEFAULT(0),
    unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaEventQuery(cudaEvent_t);
__WL_RUNTIME cudaEventSynchronize(cudaEvent_t);
__WL_RUNTIME cudaEventDestroy(cudaEvent_t);
__WL_RUNTIME cudaEventElapsedTime(float *, cudaEvent_t, cudaEvent_t);
__WL_RUNTIME cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);
__WL_RUNTIME cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *, void **);
__WL_RUNTIME cudaLaunchCooperativeKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);
__WL_RUNTIME cudaFuncSetCacheConfig(const void *, enum cudaFuncCache);
__WL_RUNTIME cudaFuncGetAttributes(struct cudaFuncAttributes *, const void *);
__WL_RUNTIME cudaFuncSetAttribute(const void *, enum cudaFuncAttribute, int);
__WL_RUNTIME cudaFuncGetName(const char **, const void *);
__WL_RUNTIME cudaFuncGetParamInfo(const void *, size_t, size_t *, size_t *);
__WL_RUNTIME cudaLaunchHostFunc(cudaStream_t, cudaHostFn_t, void *);
__WL_RUNTIME cudaFuncSetSharedMemConfig(const void *, enum cudaSharedMemConfig);
__WL_RUNTIME cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *, const void *, int, size_t);
__WL_RUNTIME cudaOccupancyAvailableDynamicSMemPerBlock(size_t *, const void *, int, int);
__WL_RUNTIME cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *, const void *, int,
    size_t, unsigned);
__WL_RUNTIME cudaOccupancyMaxPotentialClusterSize(int *, const void *, const cudaLaunchConfig_t *);
__WL_RUNTIME cudaOccupancyMaxActiveClusters(int *, const void *, const cudaLaunchConfig_t *);
__WL_RUNTIME cudaDeviceCanAccessPeer(int *, int, int);
__WL_RUNTIME cudaDeviceEnablePeerAccess(int, unsigned);
__WL_RUNTIME cudaDeviceDisablePeerAccess(int);
__WL_RUNTIME cudaDriverGetVersion(int *);
__WL_RUNTIME cudaRuntimeGetVersion(int *);
__WL_RUNTIME cudaGetDriverEntryPoint(const char *, void **, unsigned long long,
    enum cudaDriverEntryPointQueryResult * __WL_DEFAULT(0));
__WL_RUNTIME cudaGetDriverEntryPointByVersion(const char *, void **, unsigned, unsigned long long,
    enum cudaDriverEntryPointQueryResult * __WL_DEFAULT(0));
__WL_RUNTIME cudaKernelSetAttributeForDevice(cudaKernel_t, enum cudaFuncAttribute, int, int);
__WL_RUNTIME cudaGetFuncBySymbol(cudaFunction_t *, const void *);
__WL_RUNTIME cudaGetKernel(cudaKernel_t *, const void *);
__WL_C_END
