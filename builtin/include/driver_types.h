/* The runtime API's handles and records. */
#pragma once
#define __DRIVER_TYPES_H__
#include <limits.h>
#include <vector_types.h>
#include <warplint/runtime_enums.h>
#include <warplint/runtime_errors.h>
#include <warplint/runtime_flags.h>
#include <warplint/uuid.h>

typedef struct cudaArray *cudaArray_t;
typedef const struct cudaArray *cudaArray_const_t;
typedef struct cudaMipmappedArray *cudaMipmappedArray_t;
typedef const struct cudaMipmappedArray *cudaMipmappedArray_const_t;
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUuserObject_st *cudaUserObject_t;
typedef unsigned long long cudaGraphConditionalHandle;
typedef struct CUfunc_st *cudaFunction_t;
typedef struct CUkern_st *cudaKernel_t;
typedef struct CUlib_st *cudaLibrary_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphDeviceUpdatableNode_st *cudaGraphDeviceNode_t;
typedef unsigned long long cudaSurfaceObject_t;
typedef unsigned long long cudaTextureObject_t;

struct cudaChannelFormatDesc { int x, y, z, w; enum cudaChannelFormatKind f; };
struct cudaArraySparseProperties {
    struct { unsigned width, height, depth; } tileExtent; unsigned miptailFirstLevel;
    unsigned long long miptailSize; unsigned flags, reserved[4];
};
struct cudaArrayMemoryRequirements { size_t size, alignment; unsigned reserved[4]; };
struct cudaPitchedPtr { void *ptr; size_t pitch, xsize, ysize; };
struct cudaExtent { size_t width, height, depth; };
struct cudaPos { size_t x, y, z; };
struct cudaMemcpy3DParms {
    cudaArray_t srcArray; struct cudaPos srcPos; struct cudaPitchedPtr srcPtr; cudaArray_t dstArray;
    struct cudaPos dstPos; struct cudaPitchedPtr dstPtr; struct cudaExtent extent;
    enum cudaMemcpyKind kind;
};
struct cudaMemcpyNodeParams { int flags, reserved[3]; struct cudaMemcpy3DParms copyParams; };
struct cudaMemcpy3DPeerParms {
    cudaArray_t srcArray; struct cudaPos srcPos; struct cudaPitchedPtr srcPtr; int srcDevice;
    cudaArray_t dstArray; struct cudaPos dstPos; struct cudaPitchedPtr dstPtr; int dstDevice;
    struct cudaExtent extent;
};
struct cudaMemsetParams {
    void *dst; size_t pitch; unsigned value, elementSize; size_t width, height;
};
struct cudaMemsetParamsV2 {
    void *dst; size_t pitch; unsigned value, elementSize; size_t width, height;
};
struct cudaAccessPolicyWindow {
    void *base_ptr; size_t num_bytes; float hitRatio; enum cudaAccessProperty hitProp, missProp;
};
typedef void (*cudaHostFn_t)(void *);
struct cudaHostNodeParams { cudaHostFn_t fn; void *userData; };
struct cudaHostNodeParamsV2 { cudaHostFn_t fn; void *userData; };
struct cudaResourceDesc {
    enum cudaResourceType resType; union { struct { cudaArray_t array; } array; struct {
    cudaMipmappedArray_t mipmap; } mipmap; struct { void *devPtr; struct cudaChannelFormatDesc desc;
    size_t sizeInBytes; } linear; struct { void *devPtr; struct cudaChannelFormatDesc desc;
    size_t width, height, pitchInBytes; } pitch2D; struct { int reserved[32]; } reserved; } res;
    unsigned flags;
};
struct cudaResourceViewDesc {
    enum cudaResourceViewFormat format; size_t width, height, depth; unsigned firstMipmapLevel,
    lastMipmapLevel, firstLayer, lastLayer, reserved[16];
};
struct cudaPointerAttributes {
    enum cudaMemoryType type; int device; void *devicePointer, *hostPointer; long reserved[8];
};
struct cudaFuncAttributes {
    size_t sharedSizeBytes, constSizeBytes, localSizeBytes; int maxThreadsPerBlock, numRegs,
    ptxVersion, binaryVersion, cacheModeCA, maxDynamicSharedSizeBytes, preferredShmemCarveout,
    clusterDimMustBeSet, requiredClusterWidth, requiredClusterHeight, requiredClusterDepth,
    clusterSchedulingPolicyPreference, nonPortableClusterSizeAllowed, reserved[16];
};
struct cudaMemLocation { enum cudaMemLocationType type; int id; };
struct cudaMemcpyAttributes {
    enum cudaMemcpySrcAccessOrder srcAccessOrder; struct cudaMemLocation srcLocHint, dstLocHint;
    unsigned flags;
};
struct cudaMemAccessDesc { struct cudaMemLocation location; enum cudaMemAccessFlags flags; };
struct cudaMemPoolProps {
    enum cudaMemAllocationType allocType; enum cudaMemAllocationHandleType handleTypes;
    struct cudaMemLocation location; void *win32SecurityAttributes; size_t maxSize;
    unsigned short usage; unsigned char reserved[54];
};
struct cudaMemPoolPtrExportData { unsigned char reserved[64]; };
struct cudaMemAllocNodeParams {
    struct cudaMemPoolProps poolProps; const struct cudaMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize; void *dptr;
};
struct cudaMemAllocNodeParamsV2 {
    struct cudaMemPoolProps poolProps; const struct cudaMemAccessDesc *accessDescs;
    size_t accessDescCount, bytesize; void *dptr;
};
struct cudaMemFreeNodeParams { void *dptr; };
typedef struct CUuuid_st cudaUUID_t;
struct __WL_INEXACT cudaDeviceProp {
    char name[256]; cudaUUID_t uuid; char luid[8]; unsigned luidDeviceNodeMask;
    size_t totalGlobalMem, sharedMemPerBlock; int regsPerBlock, warpSize; size_t memPitch;
    int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3]; size_t totalConstMem; int major,
    minor; size_t textureAlignment, texturePitchAlignment; int multiProcessorCount, integrated,
    canMapHostMemory, maxTexture1D, maxTexture1DMipmap, maxTexture2D[2], maxTexture2DMipmap[2],
    maxTexture2DLinear[3], maxTexture2DGather[2], maxTexture3D[3], maxTexture3DAlt[3],
    maxTextureCubemap, maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2],
    maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3],
    maxSurfaceCubemap, maxSurfaceCubemapLayered[2]; size_t surfaceAlignment; int concurrentKernels,
    ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, asyncEngineCount, unifiedAddressing,
    memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize, maxThreadsPerMultiProcessor,
    streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
    size_t sharedMemPerMultiprocessor; int regsPerMultiprocessor, managedMemory, isMultiGpuBoard,
    multiGpuBoardGroupID, hostNativeAtomicSupported, pageableMemoryAccess, concurrentManagedAccess,
    computePreemptionSupported, canUseHostPointerForRegisteredMem, cooperativeLaunch;
    size_t sharedMemPerBlockOptin; int pageableMemoryAccessUsesHostPageTables,
    directManagedMemAccessFromHost, maxBlocksPerMultiProcessor, accessPolicyMaxWindowSize;
    size_t reservedSharedMemPerBlock; int hostRegisterSupported, sparseCudaArraySupported,
    hostRegisterReadOnlySupported, timelineSemaphoreInteropSupported, memoryPoolsSupported,
    gpuDirectRDMASupported; unsigned gpuDirectRDMAFlushWritesOptions;
    int gpuDirectRDMAWritesOrdering; unsigned memoryPoolSupportedHandleTypes;
    int deferredMappingCudaArraySupported, ipcEventSupported, clusterLaunch,
    unifiedFunctionPointers, deviceNumaConfig, deviceNumaId, mpsEnabled, hostNumaId;
    unsigned gpuPciDeviceID, gpuPciSubsystemID; int hostNumaMultinodeIpcSupported, reserved[56];
    /* From older toolkits. */
    int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode,
    maxTexture1DLinear, singleToDoublePrecisionPerfRatio, cooperativeMultiDeviceLaunch;
};
typedef struct cudaIpcEventHandle_st { char reserved[64]; } cudaIpcEventHandle_t;
typedef struct cudaIpcMemHandle_st { char reserved[64]; } cudaIpcMemHandle_t;
typedef struct cudaMemFabricHandle_st { char reserved[64]; } cudaMemFabricHandle_t;
struct cudaExternalMemoryHandleDesc {
    enum cudaExternalMemoryHandleType type; union { int fd; struct { void *handle; const void *name;
    } win32; const void *nvSciBufObject; } handle; unsigned long long size; unsigned flags,
    reserved[16];
};
struct cudaExternalMemoryBufferDesc {
    unsigned long long offset, size; unsigned flags, reserved[16];
};
struct cudaExternalMemoryMipmappedArrayDesc {
    unsigned long long offset; struct cudaChannelFormatDesc formatDesc; struct cudaExtent extent;
    unsigned flags, numLevels, reserved[16];
};
struct cudaExternalSemaphoreHandleDesc {
    enum cudaExternalSemaphoreHandleType type; union { int fd; struct { void *handle;
    const void *name; } win32; const void *nvSciSyncObj; } handle; unsigned flags, reserved[16];
};
struct cudaExternalSemaphoreSignalParams {
    struct { struct { unsigned long long value; } fence; union { void *fence;
    unsigned long long reserved; } nvSciSync; struct { unsigned long long key; } keyedMutex;
    unsigned reserved[12]; } params; unsigned flags, reserved[16];
};
struct cudaExternalSemaphoreWaitParams {
    struct { struct { unsigned long long value; } fence; union { void *fence;
    unsigned long long reserved; } nvSciSync; struct { unsigned long long key;
    unsigned timeoutMs; } keyedMutex; unsigned reserved[10]; } params; unsigned flags,
    reserved[16];
};
struct cudaKernelNodeParams {
    void *func; dim3 gridDim, blockDim; unsigned sharedMemBytes; void **kernelParams, **extra;
};
struct cudaKernelNodeParamsV2 {
    void *func; dim3 gridDim, blockDim; unsigned sharedMemBytes; void **kernelParams, **extra;
};
struct cudaExternalSemaphoreSignalNodeParams {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreSignalParams *paramsArray; unsigned numExtSems;
};
struct cudaExternalSemaphoreSignalNodeParamsV2 {
    cudaExternalSemaphore_t *extSemArray;
    const struct cudaExternalSemaphoreSignalParams *paramsArray; unsigned numExtSems;
};
struct cudaExternalSemaphoreWaitNodeParams {
    cudaExternalSemaphore_t *extSemArray; const struct cudaExternalSemaphoreWaitParams *paramsArray;
    unsigned numExtSems;
};
struct cudaExternalSemaphoreWaitNodeParamsV2 {
    cudaExternalSemaphore_t *extSemArray; const struct cudaExternalSemaphoreWaitParams *paramsArray;
    unsigned numExtSems;
};
struct cudaConditionalNodeParams {
    cudaGraphConditionalHandle handle; enum cudaGraphConditionalNodeType type; unsigned size;
    cudaGraph_t *phGraph_out;
};
struct cudaChildGraphNodeParams {
    cudaGraph_t graph; enum cudaGraphChildGraphNodeOwnership ownership;
};
struct cudaEventRecordNodeParams { cudaEvent_t event; };
struct cudaEventWaitNodeParams { cudaEvent_t event; };
struct cudaGraphNodeParams {
    enum cudaGraphNodeType type; int reserved0[3]; union { long long reserved1[29];
    struct cudaKernelNodeParamsV2 kernel; struct cudaMemcpyNodeParams memcpy;
    struct cudaMemsetParamsV2 memset; struct cudaHostNodeParamsV2 host;
    struct cudaChildGraphNodeParams graph; struct cudaEventWaitNodeParams eventWait;
    struct cudaEventRecordNodeParams eventRecord;
    struct cudaExternalSemaphoreSignalNodeParamsV2 extSemSignal;
    struct cudaExternalSemaphoreWaitNodeParamsV2 extSemWait; struct cudaMemAllocNodeParamsV2 alloc;
    struct cudaMemFreeNodeParams free; struct cudaConditionalNodeParams conditional; };
    long long reserved2;
};
typedef struct cudaGraphEdgeData_st {
    unsigned char from_port, to_port, type, reserved[5];
} cudaGraphEdgeData;
typedef struct cudaGraphInstantiateParams_st {
    unsigned long long flags; cudaStream_t uploadStream; cudaGraphNode_t errNode_out;
    cudaGraphInstantiateResult result_out;
} cudaGraphInstantiateParams;
typedef struct cudaGraphExecUpdateResultInfo_st {
    enum cudaGraphExecUpdateResult result; cudaGraphNode_t errorNode, errorFromNode;
} cudaGraphExecUpdateResultInfo;
struct cudaGraphKernelNodeUpdate {
    cudaGraphDeviceNode_t node; enum cudaGraphKernelNodeField field; union { dim3 gridDim; struct {
    const void *pValue; size_t offset, size; } param; unsigned isEnabled; } updateData;
};
typedef struct cudaLaunchMemSyncDomainMap_st {
    unsigned char default_, remote;
} cudaLaunchMemSyncDomainMap;
typedef union cudaLaunchAttributeValue {
    char pad[64]; struct cudaAccessPolicyWindow accessPolicyWindow; int cooperative;
    enum cudaSynchronizationPolicy syncPolicy; struct { unsigned x, y, z; } clusterDim;
    enum cudaClusterSchedulingPolicy clusterSchedulingPolicyPreference;
    int programmaticStreamSerializationAllowed; struct { cudaEvent_t event; int flags,
    triggerAtBlockStart; } programmaticEvent; int priority;
    cudaLaunchMemSyncDomainMap memSyncDomainMap; cudaLaunchMemSyncDomain memSyncDomain; struct {
    unsigned x, y, z; } preferredClusterDim; struct { cudaEvent_t event; int flags;
    } launchCompletionEvent; struct { int deviceUpdatable; cudaGraphDeviceNode_t devNode;
    } deviceUpdatableKernelNode; unsigned sharedMemCarveout, nvlinkUtilCentricScheduling;
} cudaLaunchAttributeValue;
typedef struct cudaLaunchAttribute_st {
    cudaLaunchAttributeID id; char pad[4]; cudaLaunchAttributeValue val;
} cudaLaunchAttribute;
typedef struct cudaLaunchConfig_st {
    dim3 gridDim, blockDim; size_t dynamicSmemBytes; cudaStream_t stream;
    cudaLaunchAttribute *attrs; unsigned numAttrs;
} cudaLaunchConfig_t;
struct cudaTextureDesc {
    enum cudaTextureAddressMode addressMode[3]; enum cudaTextureFilterMode filterMode;
    enum cudaTextureReadMode readMode; int sRGB; float borderColor[4]; int normalizedCoords;
    unsigned maxAnisotropy; enum cudaTextureFilterMode mipmapFilterMode; float mipmapLevelBias,
    minMipmapLevelClamp, maxMipmapLevelClamp; int disableTrilinearOptimization, seamlessCubemap;
};
typedef void (*cudaStreamCallback_t)(cudaStream_t, cudaError_t, void *);
