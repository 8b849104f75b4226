/* The runtime API: memory. */
#pragma once
#include <driver_types.h>

__WL_C_BEGIN
__WL_RUNTIME cudaIpcGetEventHandle(cudaIpcEventHandle_t *, cudaEvent_t);
__WL_RUNTIME cudaIpcOpenEventHandle(cudaEvent_t *, cudaIpcEventHandle_t);
__WL_RUNTIME cudaIpcGetMemHandle(cudaIpcMemHandle_t *, void *);
__WL_RUNTIME cudaIpcOpenMemHandle(void **, cudaIpcMemHandle_t, unsigned);
__WL_RUNTIME cudaIpcCloseMemHandle(void *);
__WL_RUNTIME cudaMallocManaged(void **, size_t, unsigned __WL_DEFAULT(1));
__WL_RUNTIME cudaMalloc(void **, size_t);
__WL_RUNTIME cudaMallocHost(void **, size_t);
__WL_RUNTIME cudaMallocPitch(void **, size_t *, size_t, size_t);
__WL_RUNTIME cudaMallocArray(cudaArray_t *, const struct cudaChannelFormatDesc *, size_t,
    size_t __WL_DEFAULT(0), unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaFree(void *);
__WL_RUNTIME cudaFreeHost(void *);
__WL_RUNTIME cudaFreeArray(cudaArray_t);
__WL_RUNTIME cudaFreeMipmappedArray(cudaMipmappedArray_t);
__WL_RUNTIME cudaHostAlloc(void **, size_t, unsigned);
__WL_RUNTIME cudaHostRegister(void *, size_t, unsigned);
__WL_RUNTIME cudaHostUnregister(void *);
__WL_RUNTIME cudaHostGetDevicePointer(void **, void *, unsigned);
__WL_RUNTIME cudaHostGetFlags(unsigned *, void *);
__WL_RUNTIME cudaMalloc3D(struct cudaPitchedPtr *, struct cudaExtent);
__WL_RUNTIME cudaMalloc3DArray(cudaArray_t *, const struct cudaChannelFormatDesc *,
    struct cudaExtent, unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaMallocMipmappedArray(cudaMipmappedArray_t *, const struct cudaChannelFormatDesc *,
    struct cudaExtent, unsigned, unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaGetMipmappedArrayLevel(cudaArray_t *, cudaMipmappedArray_const_t, unsigned);
__WL_RUNTIME cudaMemcpy3D(const struct cudaMemcpy3DParms *);
__WL_RUNTIME cudaMemcpy3DPeer(const struct cudaMemcpy3DPeerParms *);
__WL_RUNTIME cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpy3DPeerAsync(const struct cudaMemcpy3DPeerParms *,
    cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemGetInfo(size_t *, size_t *);
__WL_RUNTIME cudaArrayGetInfo(struct cudaChannelFormatDesc *, struct cudaExtent *, unsigned *,
    cudaArray_t);
__WL_RUNTIME cudaArrayGetPlane(cudaArray_t *, cudaArray_t, unsigned);
__WL_RUNTIME cudaArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *, cudaArray_t, int);
__WL_RUNTIME cudaMipmappedArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *,
    cudaMipmappedArray_t, int);
__WL_RUNTIME cudaArrayGetSparseProperties(struct cudaArraySparseProperties *, cudaArray_t);
__WL_RUNTIME cudaMipmappedArrayGetSparseProperties(struct cudaArraySparseProperties *,
    cudaMipmappedArray_t);
__WL_RUNTIME cudaMemcpy(void *, const void *, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaMemcpyPeer(void *, int, const void *, int, size_t);
__WL_RUNTIME cudaMemcpy2D(void *, size_t, const void *, size_t, size_t, size_t,
    enum cudaMemcpyKind);
__WL_RUNTIME cudaMemcpy2DToArray(cudaArray_t, size_t, size_t, const void *, size_t, size_t, size_t,
    enum cudaMemcpyKind);
__WL_RUNTIME cudaMemcpy2DFromArray(void *, size_t, cudaArray_const_t, size_t, size_t, size_t,
    size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaMemcpy2DArrayToArray(cudaArray_t, size_t, size_t, cudaArray_const_t, size_t,
    size_t, size_t, size_t, enum cudaMemcpyKind __WL_DEFAULT(cudaMemcpyDeviceToDevice));
__WL_RUNTIME cudaMemcpyToSymbol(const void *, const void *, size_t, size_t __WL_DEFAULT(0),
    enum cudaMemcpyKind __WL_DEFAULT(cudaMemcpyHostToDevice));
__WL_RUNTIME cudaMemcpyFromSymbol(void *, const void *, size_t, size_t __WL_DEFAULT(0),
    enum cudaMemcpyKind __WL_DEFAULT(cudaMemcpyDeviceToHost));
__WL_RUNTIME cudaMemcpyAsync(void *, const void *, size_t, enum cudaMemcpyKind,
    cudaStream_t __WL_DEFAULT(0));
cudaError_t cudaMemcpyBatchAsync __WL_UNCHECKED;
__WL_RUNTIME cudaMemcpyPeerAsync(void *, int, const void *, int, size_t,
    cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpy2DAsync(void *, size_t, const void *, size_t, size_t, size_t,
    enum cudaMemcpyKind, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpy2DToArrayAsync(cudaArray_t, size_t, size_t, const void *, size_t, size_t,
    size_t, enum cudaMemcpyKind, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpy2DFromArrayAsync(void *, size_t, cudaArray_const_t, size_t, size_t, size_t,
    size_t, enum cudaMemcpyKind, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpyToSymbolAsync(const void *, const void *, size_t, size_t,
    enum cudaMemcpyKind, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpyFromSymbolAsync(void *, const void *, size_t, size_t, enum cudaMemcpyKind,
    cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemset(void *, int, size_t);
__WL_RUNTIME cudaMemset2D(void *, size_t, int, size_t, size_t);
__WL_RUNTIME cudaMemset3D(struct cudaPitchedPtr, int, struct cudaExtent);
__WL_RUNTIME cudaMemsetAsync(void *, int, size_t, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemset2DAsync(void *, size_t, int, size_t, size_t, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemset3DAsync(struct cudaPitchedPtr, int, struct cudaExtent,
    cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaGetSymbolAddress(void **, const void *);
__WL_RUNTIME cudaGetSymbolSize(size_t *, const void *);
__WL_RUNTIME cudaMemPrefetchAsync(const void *, size_t, struct cudaMemLocation, unsigned,
    cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemAdvise(const void *, size_t, enum cudaMemoryAdvise, struct cudaMemLocation);
__WL_RUNTIME cudaMemRangeGetAttribute(void *, size_t, enum cudaMemRangeAttribute, const void *,
    size_t);
__WL_RUNTIME cudaMemRangeGetAttributes(void **, size_t *, enum cudaMemRangeAttribute *, size_t,
    const void *, size_t);
__WL_RUNTIME cudaMemcpyToArray(cudaArray_t, size_t, size_t, const void *, size_t,
    enum cudaMemcpyKind);
__WL_RUNTIME cudaMemcpyFromArray(void *, cudaArray_const_t, size_t, size_t, size_t,
    enum cudaMemcpyKind);
__WL_RUNTIME cudaMemcpyArrayToArray(cudaArray_t, size_t, size_t, cudaArray_const_t, size_t, size_t,
    size_t, enum cudaMemcpyKind __WL_DEFAULT(cudaMemcpyDeviceToDevice));
__WL_RUNTIME cudaMemcpyToArrayAsync(cudaArray_t, size_t, size_t, const void *, size_t,
    enum cudaMemcpyKind, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMemcpyFromArrayAsync(void *, cudaArray_const_t, size_t, size_t, size_t,
    enum cudaMemcpyKind, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaMallocAsync(void **, size_t, cudaStream_t);
__WL_RUNTIME cudaFreeAsync(void *, cudaStream_t);
__WL_RUNTIME cudaMemPoolTrimTo(cudaMemPool_t, size_t);
__WL_RUNTIME cudaMemPoolSetAttribute(cudaMemPool_t, enum cudaMemPoolAttr, void *);
__WL_RUNTIME cudaMemPoolGetAttribute(cudaMemPool_t, enum cudaMemPoolAttr, void *);
__WL_RUNTIME cudaMemPoolSetAccess(cudaMemPool_t, const struct cudaMemAccessDesc *, size_t);
__WL_RUNTIME cudaMemPoolGetAccess(enum cudaMemAccessFlags *, cudaMemPool_t,
    struct cudaMemLocation *);
__WL_RUNTIME cudaMemPoolCreate(cudaMemPool_t *, const struct cudaMemPoolProps *);
__WL_RUNTIME cudaMemPoolDestroy(cudaMemPool_t);
__WL_RUNTIME cudaMemGetDefaultMemPool(cudaMemPool_t *, struct cudaMemLocation *,
    enum cudaMemAllocationType);
__WL_RUNTIME cudaMemGetMemPool(cudaMemPool_t *, struct cudaMemLocation *,
    enum cudaMemAllocationType);
__WL_RUNTIME cudaMemSetMemPool(struct cudaMemLocation *, enum cudaMemAllocationType, cudaMemPool_t);
__WL_RUNTIME cudaMallocFromPoolAsync(void **, size_t, cudaMemPool_t, cudaStream_t);
__WL_RUNTIME cudaMemPoolExportToShareableHandle(void *, cudaMemPool_t,
    enum cudaMemAllocationHandleType, unsigned);
__WL_RUNTIME cudaMemPoolImportFromShareableHandle(cudaMemPool_t *, void *,
    enum cudaMemAllocationHandleType, unsigned);
__WL_RUNTIME cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *, void *);
__WL_RUNTIME cudaMemPoolImportPointer(void **, cudaMemPool_t, struct cudaMemPoolPtrExportData *);
__WL_RUNTIME cudaPointerGetAttributes(struct cudaPointerAttributes *, const void *);
__WL_C_END
