/* The runtime API: textures, surfaces and what is shared with other APIs. */
#pragma once
#include <driver_types.h>

__WL_C_BEGIN
__WL_RUNTIME cudaImportExternalMemory(cudaExternalMemory_t *,
    const struct cudaExternalMemoryHandleDesc *);
__WL_RUNTIME cudaExternalMemoryGetMappedBuffer(void **, cudaExternalMemory_t,
    const struct cudaExternalMemoryBufferDesc *);
__WL_RUNTIME cudaExternalMemoryGetMappedMipmappedArray(cudaMipmappedArray_t *, cudaExternalMemory_t,
    const struct cudaExternalMemoryMipmappedArrayDesc *);
__WL_RUNTIME cudaDestroyExternalMemory(cudaExternalMemory_t);
__WL_RUNTIME cudaImportExternalSemaphore(cudaExternalSemaphore_t *,
    const struct cudaExternalSemaphoreHandleDesc *);
__WL_RUNTIME cudaSignalExternalSemaphoresAsync(const cudaExternalSemaphore_t *,
    const struct cudaExternalSemaphoreSignalParams *, unsigned, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaWaitExternalSemaphoresAsync(const cudaExternalSemaphore_t *,
    const struct cudaExternalSemaphoreWaitParams *, unsigned, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaDestroyExternalSemaphore(cudaExternalSemaphore_t);
__WL_RUNTIME cudaGraphicsUnregisterResource(cudaGraphicsResource_t);
__WL_RUNTIME cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t, unsigned);
__WL_RUNTIME cudaGraphicsMapResources(int, cudaGraphicsResource_t *, cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaGraphicsUnmapResources(int, cudaGraphicsResource_t *,
    cudaStream_t __WL_DEFAULT(0));
__WL_RUNTIME cudaGraphicsResourceGetMappedPointer(void **, size_t *, cudaGraphicsResource_t);
__WL_RUNTIME cudaGraphicsSubResourceGetMappedArray(cudaArray_t *, cudaGraphicsResource_t, unsigned,
    unsigned);
__WL_RUNTIME cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *,
    cudaGraphicsResource_t);
__WL_RUNTIME cudaGetChannelDesc(struct cudaChannelFormatDesc *, cudaArray_const_t);
__WL_FN struct cudaChannelFormatDesc cudaCreateChannelDesc(int, int, int, int,
    enum cudaChannelFormatKind);
__WL_RUNTIME cudaCreateTextureObject(cudaTextureObject_t *, const struct cudaResourceDesc *,
    const struct cudaTextureDesc *, const struct cudaResourceViewDesc *);
__WL_RUNTIME cudaDestroyTextureObject(cudaTextureObject_t);
__WL_RUNTIME cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *, cudaTextureObject_t);
__WL_RUNTIME cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *, cudaTextureObject_t);
__WL_RUNTIME cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *,
    cudaTextureObject_t);
__WL_RUNTIME cudaCreateSurfaceObject(cudaSurfaceObject_t *, const struct cudaResourceDesc *);
__WL_RUNTIME cudaDestroySurfaceObject(cudaSurfaceObject_t);
__WL_RUNTIME cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *, cudaSurfaceObject_t);
__WL_C_END
