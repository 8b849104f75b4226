/* The common part of cuFFT's extended interface. */
#pragma once
#include <cufft.h>
#include <warplint/base.h>

typedef enum libFormat_t { LIB_FORMAT_CUFFT, LIB_FORMAT_UNDEFINED } libFormat;
typedef struct cudaXtDesc_t {
    int version, nGPUs, GPUs[64]; void *data[64]; size_t size[64]; void *cudaXtState;
} cudaXtDesc;
typedef struct cudaLibXtDesc_t {
    int version; cudaXtDesc *descriptor; libFormat library; int subFormat; void *libDescriptor;
} cudaLibXtDesc;
typedef enum cufftXtSubFormat_t {
    CUFFT_XT_FORMAT_INPUT, CUFFT_XT_FORMAT_OUTPUT, CUFFT_XT_FORMAT_INPLACE,
    CUFFT_XT_FORMAT_INPLACE_SHUFFLED, CUFFT_XT_FORMAT_1D_INPUT_SHUFFLED,
    CUFFT_XT_FORMAT_DISTRIBUTED_INPUT, CUFFT_XT_FORMAT_DISTRIBUTED_OUTPUT, CUFFT_FORMAT_UNDEFINED
} cufftXtSubFormat;
typedef enum cufftXtCopyType_t {
    CUFFT_COPY_HOST_TO_DEVICE, CUFFT_COPY_DEVICE_TO_HOST, CUFFT_COPY_DEVICE_TO_DEVICE,
    CUFFT_COPY_UNDEFINED
} cufftXtCopyType;
typedef enum cufftXtCallbackType_t {
    CUFFT_CB_LD_COMPLEX, CUFFT_CB_LD_COMPLEX_DOUBLE, CUFFT_CB_LD_REAL, CUFFT_CB_LD_REAL_DOUBLE,
    CUFFT_CB_ST_COMPLEX, CUFFT_CB_ST_COMPLEX_DOUBLE, CUFFT_CB_ST_REAL, CUFFT_CB_ST_REAL_DOUBLE,
    CUFFT_CB_UNDEFINED
} cufftXtCallbackType;
typedef cufftComplex (*cufftCallbackLoadC)(void *, size_t, void *, void *);
typedef cufftDoubleComplex (*cufftCallbackLoadZ)(void *, size_t, void *, void *);
typedef cufftReal (*cufftCallbackLoadR)(void *, size_t, void *, void *);
typedef cufftDoubleReal (*cufftCallbackLoadD)(void *, size_t, void *, void *);
typedef void (*cufftCallbackStoreC)(void *, size_t, cufftComplex, void *, void *);
typedef void (*cufftCallbackStoreZ)(void *, size_t, cufftDoubleComplex, void *, void *);
typedef void (*cufftCallbackStoreR)(void *, size_t, cufftReal, void *, void *);
typedef void (*cufftCallbackStoreD)(void *, size_t, cufftDoubleReal, void *, void *);

#define __WL_CUFFTXT(name) cufftResult cufftXt##name __WL_UNCHECKED;
__WL_C_BEGIN
__WL_CUFFTXT(SetGPUs) __WL_CUFFTXT(Malloc) __WL_CUFFTXT(Memcpy) __WL_CUFFTXT(Free)
__WL_CUFFTXT(ExecDescriptorC2C) __WL_CUFFTXT(ExecDescriptorR2C) __WL_CUFFTXT(ExecDescriptorC2R)
__WL_CUFFTXT(ExecDescriptorZ2Z) __WL_CUFFTXT(ExecDescriptorD2Z) __WL_CUFFTXT(ExecDescriptorZ2D)
__WL_CUFFTXT(SetCallback) __WL_CUFFTXT(MakePlanMany) __WL_CUFFTXT(GetSizeMany) __WL_CUFFTXT(Exec)
__WL_CUFFTXT(ExecDescriptor)
__WL_C_END
