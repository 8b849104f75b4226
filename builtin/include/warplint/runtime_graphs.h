/* The runtime API: graphs. */
#pragma once
#include <driver_types.h>

__WL_C_BEGIN
__WL_RUNTIME cudaStreamBeginCaptureToGraph(cudaStream_t, cudaGraph_t, const cudaGraphNode_t *,
    const cudaGraphEdgeData *, size_t, enum cudaStreamCaptureMode);
__WL_RUNTIME cudaGraphCreate(cudaGraph_t *, unsigned);
__WL_RUNTIME cudaGraphAddKernelNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
    const struct cudaKernelNodeParams *);
__WL_RUNTIME cudaGraphKernelNodeGetParams(cudaGraphNode_t, struct cudaKernelNodeParams *);
__WL_RUNTIME cudaGraphKernelNodeSetParams(cudaGraphNode_t, const struct cudaKernelNodeParams *);
__WL_RUNTIME cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t, cudaGraphNode_t);
__WL_RUNTIME cudaGraphKernelNodeGetAttribute(cudaGraphNode_t, cudaLaunchAttributeID,
    cudaLaunchAttributeValue *);
__WL_RUNTIME cudaGraphKernelNodeSetAttribute(cudaGraphNode_t, cudaLaunchAttributeID,
    const cudaLaunchAttributeValue *);
__WL_RUNTIME cudaGraphAddMemcpyNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
    const struct cudaMemcpy3DParms *);
__WL_RUNTIME cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, const void *, const void *, size_t, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *, cudaGraph_t,
    const cudaGraphNode_t *, size_t, void *, const void *, size_t, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphAddMemcpyNode1D(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, void *, const void *, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphMemcpyNodeGetParams(cudaGraphNode_t, struct cudaMemcpy3DParms *);
__WL_RUNTIME cudaGraphMemcpyNodeSetParams(cudaGraphNode_t, const struct cudaMemcpy3DParms *);
__WL_RUNTIME cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t, const void *, const void *,
    size_t, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t, void *, const void *, size_t,
    size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphMemcpyNodeSetParams1D(cudaGraphNode_t, void *, const void *, size_t,
    enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphAddMemsetNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
    const struct cudaMemsetParams *);
__WL_RUNTIME cudaGraphMemsetNodeGetParams(cudaGraphNode_t, struct cudaMemsetParams *);
__WL_RUNTIME cudaGraphMemsetNodeSetParams(cudaGraphNode_t, const struct cudaMemsetParams *);
__WL_RUNTIME cudaGraphAddHostNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t,
    const struct cudaHostNodeParams *);
__WL_RUNTIME cudaGraphHostNodeGetParams(cudaGraphNode_t, struct cudaHostNodeParams *);
__WL_RUNTIME cudaGraphHostNodeSetParams(cudaGraphNode_t, const struct cudaHostNodeParams *);
__WL_RUNTIME cudaGraphAddChildGraphNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, cudaGraph_t);
__WL_RUNTIME cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t, cudaGraph_t *);
__WL_RUNTIME cudaGraphAddEmptyNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t);
__WL_RUNTIME cudaGraphAddEventRecordNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, cudaEvent_t);
__WL_RUNTIME cudaGraphEventRecordNodeGetEvent(cudaGraphNode_t, cudaEvent_t *);
__WL_RUNTIME cudaGraphEventRecordNodeSetEvent(cudaGraphNode_t, cudaEvent_t);
__WL_RUNTIME cudaGraphAddEventWaitNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, cudaEvent_t);
__WL_RUNTIME cudaGraphEventWaitNodeGetEvent(cudaGraphNode_t, cudaEvent_t *);
__WL_RUNTIME cudaGraphEventWaitNodeSetEvent(cudaGraphNode_t, cudaEvent_t);
__WL_RUNTIME cudaGraphAddExternalSemaphoresSignalNode(cudaGraphNode_t *, cudaGraph_t,
    const cudaGraphNode_t *, size_t, const struct cudaExternalSemaphoreSignalNodeParams *);
__WL_RUNTIME cudaGraphExternalSemaphoresSignalNodeGetParams(cudaGraphNode_t,
    struct cudaExternalSemaphoreSignalNodeParams *);
__WL_RUNTIME cudaGraphExternalSemaphoresSignalNodeSetParams(cudaGraphNode_t,
    const struct cudaExternalSemaphoreSignalNodeParams *);
__WL_RUNTIME cudaGraphAddExternalSemaphoresWaitNode(cudaGraphNode_t *, cudaGraph_t,
    const cudaGraphNode_t *, size_t, const struct cudaExternalSemaphoreWaitNodeParams *);
__WL_RUNTIME cudaGraphExternalSemaphoresWaitNodeGetParams(cudaGraphNode_t,
    struct cudaExternalSemaphoreWaitNodeParams *);
__WL_RUNTIME cudaGraphExternalSemaphoresWaitNodeSetParams(cudaGraphNode_t,
    const struct cudaExternalSemaphoreWaitNodeParams *);
__WL_RUNTIME cudaGraphAddMemAllocNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, struct cudaMemAllocNodeParams *);
__WL_RUNTIME cudaGraphMemAllocNodeGetParams(cudaGraphNode_t, struct cudaMemAllocNodeParams *);
__WL_RUNTIME cudaGraphAddMemFreeNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    size_t, void *);
__WL_RUNTIME cudaGraphMemFreeNodeGetParams(cudaGraphNode_t, void *);
__WL_RUNTIME cudaDeviceGraphMemTrim(int);
__WL_RUNTIME cudaDeviceGetGraphMemAttribute(int, enum cudaGraphMemAttributeType, void *);
__WL_RUNTIME cudaDeviceSetGraphMemAttribute(int, enum cudaGraphMemAttributeType, void *);
__WL_RUNTIME cudaGraphClone(cudaGraph_t *, cudaGraph_t);
__WL_RUNTIME cudaGraphNodeFindInClone(cudaGraphNode_t *, cudaGraphNode_t, cudaGraph_t);
__WL_RUNTIME cudaGraphNodeGetType(cudaGraphNode_t, enum cudaGraphNodeType *);
__WL_RUNTIME cudaGraphGetNodes(cudaGraph_t, cudaGraphNode_t *, size_t *);
__WL_RUNTIME cudaGraphGetRootNodes(cudaGraph_t, cudaGraphNode_t *, size_t *);
__WL_RUNTIME cudaGraphGetEdges(cudaGraph_t, cudaGraphNode_t *, cudaGraphNode_t *,
    cudaGraphEdgeData *, size_t *);
__WL_RUNTIME cudaGraphNodeGetDependencies(cudaGraphNode_t, cudaGraphNode_t *, cudaGraphEdgeData *,
    size_t *);
__WL_RUNTIME cudaGraphNodeGetDependentNodes(cudaGraphNode_t, cudaGraphNode_t *, cudaGraphEdgeData *,
    size_t *);
__WL_RUNTIME cudaGraphAddDependencies(cudaGraph_t, const cudaGraphNode_t *, const cudaGraphNode_t *,
    const cudaGraphEdgeData *, size_t);
__WL_RUNTIME cudaGraphRemoveDependencies(cudaGraph_t, const cudaGraphNode_t *,
    const cudaGraphNode_t *, const cudaGraphEdgeData *, size_t);
__WL_RUNTIME cudaGraphDestroyNode(cudaGraphNode_t);
__WL_RUNTIME cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t,
    unsigned long long __WL_DEFAULT(0));
__WL_RUNTIME cudaGraphInstantiateWithFlags(cudaGraphExec_t *, cudaGraph_t,
    unsigned long long __WL_DEFAULT(0));
__WL_RUNTIME cudaGraphInstantiateWithParams(cudaGraphExec_t *, cudaGraph_t,
    cudaGraphInstantiateParams *);
__WL_RUNTIME cudaGraphExecGetFlags(cudaGraphExec_t, unsigned long long *);
__WL_RUNTIME cudaGraphExecKernelNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    const struct cudaKernelNodeParams *);
__WL_RUNTIME cudaGraphExecMemcpyNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    const struct cudaMemcpy3DParms *);
__WL_RUNTIME cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t, cudaGraphNode_t,
    const void *, const void *, size_t, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t, cudaGraphNode_t, void *,
    const void *, size_t, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t, cudaGraphNode_t, void *,
    const void *, size_t, enum cudaMemcpyKind);
__WL_RUNTIME cudaGraphExecMemsetNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    const struct cudaMemsetParams *);
__WL_RUNTIME cudaGraphExecHostNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    const struct cudaHostNodeParams *);
__WL_RUNTIME cudaGraphExecChildGraphNodeSetParams(cudaGraphExec_t, cudaGraphNode_t, cudaGraph_t);
__WL_RUNTIME cudaGraphExecEventRecordNodeSetEvent(cudaGraphExec_t, cudaGraphNode_t, cudaEvent_t);
__WL_RUNTIME cudaGraphExecEventWaitNodeSetEvent(cudaGraphExec_t, cudaGraphNode_t, cudaEvent_t);
__WL_RUNTIME cudaGraphExecExternalSemaphoresSignalNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    const struct cudaExternalSemaphoreSignalNodeParams *);
__WL_RUNTIME cudaGraphExecExternalSemaphoresWaitNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    const struct cudaExternalSemaphoreWaitNodeParams *);
__WL_RUNTIME cudaGraphNodeSetEnabled(cudaGraphExec_t, cudaGraphNode_t, unsigned);
__WL_RUNTIME cudaGraphNodeGetEnabled(cudaGraphExec_t, cudaGraphNode_t, unsigned *);
__WL_RUNTIME cudaGraphExecUpdate(cudaGraphExec_t, cudaGraph_t, cudaGraphExecUpdateResultInfo *);
__WL_RUNTIME cudaGraphUpload(cudaGraphExec_t, cudaStream_t);
__WL_RUNTIME cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
__WL_RUNTIME cudaGraphExecDestroy(cudaGraphExec_t);
__WL_RUNTIME cudaGraphDestroy(cudaGraph_t);
__WL_RUNTIME cudaGraphDebugDotPrint(cudaGraph_t, const char *, unsigned);
__WL_RUNTIME cudaUserObjectCreate(cudaUserObject_t *, void *, cudaHostFn_t, unsigned, unsigned);
__WL_RUNTIME cudaUserObjectRetain(cudaUserObject_t, unsigned __WL_DEFAULT(1));
__WL_RUNTIME cudaUserObjectRelease(cudaUserObject_t, unsigned __WL_DEFAULT(1));
__WL_RUNTIME cudaGraphRetainUserObject(cudaGraph_t, cudaUserObject_t, unsigned __WL_DEFAULT(1),
    unsigned __WL_DEFAULT(0));
__WL_RUNTIME cudaGraphReleaseUserObject(cudaGraph_t, cudaUserObject_t, unsigned __WL_DEFAULT(1));
__WL_RUNTIME cudaGraphAddNode(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *,
    const cudaGraphEdgeData *, size_t, struct cudaGraphNodeParams *);
__WL_RUNTIME cudaGraphNodeSetParams(cudaGraphNode_t, struct cudaGraphNodeParams *);
__WL_RUNTIME cudaGraphExecNodeSetParams(cudaGraphExec_t, cudaGraphNode_t,
    struct cudaGraphNodeParams *);
__WL_RUNTIME cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *, cudaGraph_t,
    unsigned __WL_DEFAULT(0), unsigned __WL_DEFAULT(0));
__WL_C_END
