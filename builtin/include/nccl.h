/* The common part of NCCL. */
#pragma once
#include <cuda_bf16.h>
#include <cuda_runtime.h>
#include <warplint/base.h>

typedef struct ncclComm *ncclComm_t;
typedef struct __WL_INEXACT { char internal[128]; } ncclUniqueId;
typedef enum {
    ncclSuccess, ncclUnhandledCudaError, ncclSystemError, ncclInternalError, ncclInvalidArgument,
    ncclInvalidUsage, ncclRemoteError, ncclInProgress, ncclNumResults
} ncclResult_t;
typedef enum {
    ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg, ncclNumOps, ncclMaxRedOp = 2147483647
} ncclRedOp_t;
typedef enum {
    ncclInt8, ncclChar = 0, ncclUint8, ncclInt32, ncclInt = 2, ncclUint32, ncclInt64, ncclUint64,
    ncclFloat16, ncclHalf = 6, ncclFloat32, ncclFloat = 7, ncclFloat64, ncclDouble = 8,
    ncclBfloat16, ncclFloat8e4m3, ncclFloat8e5m2, ncclNumTypes
} ncclDataType_t;

#define NCCL_UNIQUE_ID_BYTES 128

#define __WL_NCCL(name) ncclResult_t nccl##name __WL_UNCHECKED;
__WL_C_BEGIN
__WL_NCCL(GetVersion) __WL_NCCL(GetUniqueId) __WL_NCCL(CommInitRank) __WL_NCCL(CommInitAll)
__WL_NCCL(CommFinalize) __WL_NCCL(CommDestroy) __WL_NCCL(CommAbort) __WL_NCCL(CommSplit)
__WL_NCCL(CommGetAsyncError) __WL_NCCL(CommCount) __WL_NCCL(CommCuDevice) __WL_NCCL(CommUserRank)
__WL_NCCL(Reduce) __WL_NCCL(Bcast) __WL_NCCL(Broadcast) __WL_NCCL(AllReduce)
__WL_NCCL(ReduceScatter) __WL_NCCL(AllGather) __WL_NCCL(Send) __WL_NCCL(Recv) __WL_NCCL(GroupStart)
__WL_NCCL(GroupEnd)
const char *ncclGetErrorString __WL_UNCHECKED;
__WL_C_END
