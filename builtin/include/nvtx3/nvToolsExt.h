/* The common part of NVTX. */
#pragma once
#include <stdint.h>
#include <warplint/base.h>

#define NVTX_VERSION 3
#define NVTX_EVENT_ATTRIB_STRUCT_SIZE ((uint16_t)sizeof(nvtxEventAttributes_t))
enum { NVTX_COLOR_UNKNOWN, NVTX_COLOR_ARGB };
enum { NVTX_MESSAGE_UNKNOWN, NVTX_MESSAGE_TYPE_ASCII, NVTX_MESSAGE_TYPE_UNICODE };
typedef uint64_t nvtxRangeId_t;
typedef struct nvtxDomainRegistration_st *nvtxDomainHandle_t;
typedef struct __WL_INEXACT {
    uint16_t version, size; uint32_t category; int32_t colorType; uint32_t color;
    int32_t messageType; union { const char *ascii; } message;
} nvtxEventAttributes_t;

__WL_C_BEGIN
int nvtxRangePushA(const char *), nvtxRangePushEx(const nvtxEventAttributes_t *),
    nvtxRangePop(void),
    nvtxDomainRangePushEx __WL_UNCHECKED, nvtxDomainRangePop(nvtxDomainHandle_t);
nvtxRangeId_t nvtxRangeStartA(const char *), nvtxRangeStartEx(const nvtxEventAttributes_t *);
nvtxDomainHandle_t nvtxDomainCreateA(const char *);
void nvtxRangeEnd(nvtxRangeId_t), nvtxMarkA(const char *),
    nvtxMarkEx(const nvtxEventAttributes_t *),
    nvtxNameOsThreadA __WL_UNCHECKED, nvtxNameCudaStreamA __WL_UNCHECKED,
    nvtxNameCudaEventA __WL_UNCHECKED, nvtxNameCudaDeviceA __WL_UNCHECKED;
__WL_C_END
#define nvtxRangePush nvtxRangePushA
#define nvtxRangeStart nvtxRangeStartA
#define nvtxMark nvtxMarkA
