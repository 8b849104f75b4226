/* The common part of the driver API. */
#pragma once
#define __cuda_cuda_h__
#define CUDA_VERSION __WL_TOOLKIT
#define CUDAAPI
#define CUDA_CB
#include <stdint.h>
#include <stdlib.h>
#include <warplint/driver_api_types.h>

#define CU_STREAM_LEGACY ((CUstream)0x1)
#define CU_STREAM_PER_THREAD ((CUstream)0x2)
#define CU_MEMHOSTALLOC_PORTABLE 0x01
#define CU_MEMHOSTALLOC_DEVICEMAP 0x02
#define CU_MEMHOSTALLOC_WRITECOMBINED 0x04
#define CU_MEMHOSTREGISTER_PORTABLE 0x01
#define CU_MEMHOSTREGISTER_DEVICEMAP 0x02
#define CU_MEMHOSTREGISTER_IOMEMORY 0x04
#define CU_MEMHOSTREGISTER_READ_ONLY 0x08
#define CU_LAUNCH_PARAM_END_AS_INT 0x00
#define CU_LAUNCH_PARAM_END ((void*)CU_LAUNCH_PARAM_END_AS_INT)
#define CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT 0x01
#define CU_LAUNCH_PARAM_BUFFER_POINTER ((void*)CU_LAUNCH_PARAM_BUFFER_POINTER_AS_INT)
#define CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT 0x02
#define CU_LAUNCH_PARAM_BUFFER_SIZE ((void*)CU_LAUNCH_PARAM_BUFFER_SIZE_AS_INT)

#define __WL_DRIVER(name) CUresult cu##name __WL_UNCHECKED;
__WL_C_BEGIN
__WL_DRIVER(GetErrorString) __WL_DRIVER(GetErrorName) __WL_DRIVER(Init)
__WL_DRIVER(DriverGetVersion) __WL_DRIVER(DeviceGet) __WL_DRIVER(DeviceGetCount)
__WL_DRIVER(DeviceGetName) __WL_DRIVER(DeviceGetUuid) __WL_DRIVER(DeviceTotalMem)
__WL_DRIVER(DeviceGetAttribute) __WL_DRIVER(DeviceComputeCapability)
__WL_DRIVER(DevicePrimaryCtxRetain) __WL_DRIVER(DevicePrimaryCtxRelease)
__WL_DRIVER(DevicePrimaryCtxSetFlags) __WL_DRIVER(DevicePrimaryCtxGetState)
__WL_DRIVER(DevicePrimaryCtxReset) __WL_DRIVER(CtxCreate) __WL_DRIVER(CtxDestroy)
__WL_DRIVER(CtxPushCurrent) __WL_DRIVER(CtxPopCurrent) __WL_DRIVER(CtxSetCurrent)
__WL_DRIVER(CtxGetCurrent) __WL_DRIVER(CtxGetDevice) __WL_DRIVER(CtxSynchronize)
__WL_DRIVER(CtxSetLimit) __WL_DRIVER(CtxGetLimit) __WL_DRIVER(ModuleLoad)
__WL_DRIVER(ModuleLoadData) __WL_DRIVER(ModuleLoadDataEx) __WL_DRIVER(ModuleLoadFatBinary)
__WL_DRIVER(ModuleUnload) __WL_DRIVER(ModuleGetFunction) __WL_DRIVER(ModuleGetGlobal)
__WL_DRIVER(LinkCreate) __WL_DRIVER(LinkAddData) __WL_DRIVER(LinkAddFile) __WL_DRIVER(LinkComplete)
__WL_DRIVER(LinkDestroy) __WL_DRIVER(MemGetInfo) __WL_DRIVER(MemAlloc) __WL_DRIVER(MemAllocPitch)
__WL_DRIVER(MemFree) __WL_DRIVER(MemGetAddressRange) __WL_DRIVER(MemAllocHost)
__WL_DRIVER(MemFreeHost) __WL_DRIVER(MemHostAlloc) __WL_DRIVER(MemHostGetDevicePointer)
__WL_DRIVER(MemHostGetFlags) __WL_DRIVER(MemAllocManaged) __WL_DRIVER(DeviceGetPCIBusId)
__WL_DRIVER(MemHostRegister) __WL_DRIVER(MemHostUnregister) __WL_DRIVER(Memcpy)
__WL_DRIVER(MemcpyHtoD) __WL_DRIVER(MemcpyDtoH) __WL_DRIVER(MemcpyDtoD) __WL_DRIVER(Memcpy2D)
__WL_DRIVER(Memcpy2DUnaligned) __WL_DRIVER(MemcpyAsync) __WL_DRIVER(MemcpyHtoDAsync)
__WL_DRIVER(MemcpyDtoHAsync) __WL_DRIVER(MemcpyDtoDAsync) __WL_DRIVER(Memcpy2DAsync)
__WL_DRIVER(MemsetD8) __WL_DRIVER(MemsetD16) __WL_DRIVER(MemsetD32) __WL_DRIVER(MemsetD2D8)
__WL_DRIVER(MemsetD2D16) __WL_DRIVER(MemsetD2D32) __WL_DRIVER(MemsetD8Async)
__WL_DRIVER(MemsetD16Async) __WL_DRIVER(MemsetD32Async) __WL_DRIVER(MemsetD2D8Async)
__WL_DRIVER(MemsetD2D16Async) __WL_DRIVER(MemsetD2D32Async) __WL_DRIVER(MemAddressReserve)
__WL_DRIVER(MemAddressFree) __WL_DRIVER(MemCreate) __WL_DRIVER(MemRelease) __WL_DRIVER(MemMap)
__WL_DRIVER(MemUnmap) __WL_DRIVER(MemSetAccess) __WL_DRIVER(MemExportToShareableHandle)
__WL_DRIVER(MemImportFromShareableHandle) __WL_DRIVER(MemGetAllocationGranularity)
__WL_DRIVER(MemGetAllocationPropertiesFromHandle) __WL_DRIVER(MemFreeAsync)
__WL_DRIVER(MemAllocAsync) __WL_DRIVER(MulticastCreate) __WL_DRIVER(MulticastAddDevice)
__WL_DRIVER(MulticastBindMem) __WL_DRIVER(MulticastBindAddr) __WL_DRIVER(MulticastUnbind)
__WL_DRIVER(MulticastGetGranularity) __WL_DRIVER(PointerGetAttribute) __WL_DRIVER(MemPrefetchAsync)
__WL_DRIVER(StreamCreate) __WL_DRIVER(StreamCreateWithPriority) __WL_DRIVER(StreamWaitEvent)
__WL_DRIVER(StreamQuery) __WL_DRIVER(StreamSynchronize) __WL_DRIVER(StreamDestroy)
__WL_DRIVER(EventCreate) __WL_DRIVER(EventRecord) __WL_DRIVER(EventQuery)
__WL_DRIVER(EventSynchronize) __WL_DRIVER(EventDestroy) __WL_DRIVER(EventElapsedTime)
__WL_DRIVER(StreamWaitValue32) __WL_DRIVER(StreamWaitValue64) __WL_DRIVER(StreamWriteValue32)
__WL_DRIVER(StreamWriteValue64) __WL_DRIVER(FuncGetAttribute) __WL_DRIVER(FuncSetAttribute)
__WL_DRIVER(FuncSetCacheConfig) __WL_DRIVER(LaunchKernel) __WL_DRIVER(LaunchKernelEx)
__WL_DRIVER(LaunchCooperativeKernel) __WL_DRIVER(LaunchHostFunc)
__WL_DRIVER(OccupancyMaxActiveBlocksPerMultiprocessor)
__WL_DRIVER(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
__WL_DRIVER(OccupancyMaxPotentialBlockSize) __WL_DRIVER(OccupancyMaxPotentialBlockSizeWithFlags)
__WL_DRIVER(OccupancyAvailableDynamicSMemPerBlock) __WL_DRIVER(OccupancyMaxPotentialClusterSize)
__WL_DRIVER(OccupancyMaxActiveClusters) __WL_DRIVER(TensorMapEncodeTiled)
__WL_DRIVER(TensorMapEncodeIm2col) __WL_DRIVER(TensorMapEncodeIm2colWide)
__WL_DRIVER(DeviceCanAccessPeer) __WL_DRIVER(CtxEnablePeerAccess) __WL_DRIVER(GetProcAddress)
__WL_DRIVER(LibraryLoadData) __WL_DRIVER(LibraryLoadFromFile) __WL_DRIVER(LibraryUnload)
__WL_DRIVER(LibraryGetKernel) __WL_DRIVER(KernelGetFunction) __WL_DRIVER(KernelGetAttribute)
__WL_DRIVER(KernelSetAttribute) __WL_DRIVER(GraphCreate) __WL_DRIVER(GraphDestroy)
__WL_DRIVER(GraphInstantiate) __WL_DRIVER(GraphInstantiateWithFlags) __WL_DRIVER(GraphLaunch)
__WL_DRIVER(GraphExecDestroy) __WL_DRIVER(GraphAddKernelNode) __WL_DRIVER(GraphKernelNodeGetParams)
__WL_DRIVER(GraphKernelNodeSetParams) __WL_DRIVER(GraphExecKernelNodeSetParams)
__WL_C_END
