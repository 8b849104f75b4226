/* The common part of cuSPARSE. */
#pragma once
#define CUSPARSE_H_
#define CUSPARSEAPI
#include <cuComplex.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>
#include <warplint/base.h>
#include <stdint.h>

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef enum {
    CUSPARSE_STATUS_SUCCESS, CUSPARSE_STATUS_NOT_INITIALIZED, CUSPARSE_STATUS_ALLOC_FAILED,
    CUSPARSE_STATUS_INVALID_VALUE, CUSPARSE_STATUS_ARCH_MISMATCH, CUSPARSE_STATUS_MAPPING_ERROR,
    CUSPARSE_STATUS_EXECUTION_FAILED, CUSPARSE_STATUS_INTERNAL_ERROR,
    CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, CUSPARSE_STATUS_ZERO_PIVOT,
    CUSPARSE_STATUS_NOT_SUPPORTED, CUSPARSE_STATUS_INSUFFICIENT_RESOURCES
} cusparseStatus_t;
typedef enum { CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE } cusparsePointerMode_t;
typedef enum { CUSPARSE_ACTION_SYMBOLIC, CUSPARSE_ACTION_NUMERIC } cusparseAction_t;
typedef enum {
    CUSPARSE_MATRIX_TYPE_GENERAL, CUSPARSE_MATRIX_TYPE_SYMMETRIC, CUSPARSE_MATRIX_TYPE_HERMITIAN,
    CUSPARSE_MATRIX_TYPE_TRIANGULAR
} cusparseMatrixType_t;
typedef enum { CUSPARSE_FILL_MODE_LOWER, CUSPARSE_FILL_MODE_UPPER } cusparseFillMode_t;
typedef enum { CUSPARSE_DIAG_TYPE_NON_UNIT, CUSPARSE_DIAG_TYPE_UNIT } cusparseDiagType_t;
typedef enum { CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_INDEX_BASE_ONE } cusparseIndexBase_t;
typedef enum {
    CUSPARSE_OPERATION_NON_TRANSPOSE, CUSPARSE_OPERATION_TRANSPOSE,
    CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE
} cusparseOperation_t;
typedef enum { CUSPARSE_DIRECTION_ROW, CUSPARSE_DIRECTION_COLUMN } cusparseDirection_t;
typedef enum { CUSPARSE_COLOR_ALG0, CUSPARSE_COLOR_ALG1 } cusparseColorAlg_t;
typedef enum { CUSPARSE_CSR2CSC_ALG_DEFAULT = 1, CUSPARSE_CSR2CSC_ALG1 = 1 } cusparseCsr2CscAlg_t;
typedef enum {
    CUSPARSE_FORMAT_CSR = 1, CUSPARSE_FORMAT_CSC, CUSPARSE_FORMAT_COO,
    CUSPARSE_FORMAT_BLOCKED_ELL = 5, CUSPARSE_FORMAT_BSR, CUSPARSE_FORMAT_SLICED_ELLPACK
} cusparseFormat_t;
typedef enum { CUSPARSE_ORDER_COL = 1, CUSPARSE_ORDER_ROW } cusparseOrder_t;
typedef enum { CUSPARSE_INDEX_16U = 1, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I } cusparseIndexType_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;
typedef enum { CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE } cusparseSpMatAttribute_t;
typedef enum { CUSPARSE_SPARSETODENSE_ALG_DEFAULT } cusparseSparseToDenseAlg_t;
typedef enum { CUSPARSE_DENSETOSPARSE_ALG_DEFAULT } cusparseDenseToSparseAlg_t;
typedef enum {
    CUSPARSE_SPMV_ALG_DEFAULT, CUSPARSE_SPMV_CSR_ALG1 = 2, CUSPARSE_SPMV_CSR_ALG2,
    CUSPARSE_SPMV_COO_ALG1 = 1, CUSPARSE_SPMV_COO_ALG2 = 4, CUSPARSE_SPMV_SELL_ALG1,
    CUSPARSE_SPMV_BSR_ALG1
} cusparseSpMVAlg_t;
typedef enum { CUSPARSE_SPSV_ALG_DEFAULT } cusparseSpSVAlg_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef enum { CUSPARSE_SPSM_ALG_DEFAULT } cusparseSpSMAlg_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;
typedef enum {
    CUSPARSE_SPMM_ALG_DEFAULT, CUSPARSE_SPMM_COO_ALG1, CUSPARSE_SPMM_COO_ALG2,
    CUSPARSE_SPMM_COO_ALG3, CUSPARSE_SPMM_COO_ALG4 = 5, CUSPARSE_SPMM_CSR_ALG1 = 4,
    CUSPARSE_SPMM_CSR_ALG2 = 6, CUSPARSE_SPMM_CSR_ALG3 = 12, CUSPARSE_SPMM_BLOCKED_ELL_ALG1,
    CUSPARSE_SPMM_BSR_ALG1
} cusparseSpMMAlg_t;
typedef enum {
    CUSPARSE_SPGEMM_DEFAULT, CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC,
    CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC, CUSPARSE_SPGEMM_ALG1, CUSPARSE_SPGEMM_ALG2,
    CUSPARSE_SPGEMM_ALG3
} cusparseSpGEMMAlg_t;
typedef struct cusparseSpGEMMDescr *cusparseSpGEMMDescr_t;
typedef enum { CUSPARSE_SDDMM_ALG_DEFAULT } cusparseSDDMMAlg_t;
typedef enum { CUSPARSE_SPMM_OP_ALG_DEFAULT } cusparseSpMMOpAlg_t;

#define __WL_CUSPARSE(name) cusparseStatus_t cusparse##name __WL_UNCHECKED;
#define __WL_CUSPARSE_SDCZ(name) \
    __WL_CUSPARSE(S##name) __WL_CUSPARSE(D##name) __WL_CUSPARSE(C##name) __WL_CUSPARSE(Z##name)
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
__WL_C_BEGIN
__WL_CUSPARSE(CreateSpVec) __WL_CUSPARSE(DestroySpVec) __WL_CUSPARSE(Axpby) __WL_CUSPARSE(Gather)
__WL_CUSPARSE(Scatter) __WL_CUSPARSE(CsrSetStridedBatch) __WL_CUSPARSE(DnMatSetStridedBatch)
__WL_CUSPARSE(Create) __WL_CUSPARSE(Destroy) __WL_CUSPARSE(SetStream) __WL_CUSPARSE(GetStream)
__WL_CUSPARSE(GetPointerMode) __WL_CUSPARSE(SetPointerMode) __WL_CUSPARSE(CreateMatDescr)
__WL_CUSPARSE(DestroyMatDescr) __WL_CUSPARSE(SetMatType) __WL_CUSPARSE(SetMatFillMode)
__WL_CUSPARSE(SetMatDiagType) __WL_CUSPARSE(SetMatIndexBase) __WL_CUSPARSE_SDCZ(gtsv2_bufferSizeExt)
__WL_CUSPARSE_SDCZ(gtsv2) __WL_CUSPARSE_SDCZ(gtsv2_nopivot_bufferSizeExt)
__WL_CUSPARSE_SDCZ(gtsv2_nopivot) __WL_CUSPARSE_SDCZ(gtsv2StridedBatch_bufferSizeExt)
__WL_CUSPARSE_SDCZ(gtsv2StridedBatch) __WL_CUSPARSE_SDCZ(nnz) __WL_CUSPARSE(Xcoo2csr)
__WL_CUSPARSE(Xcsr2coo) __WL_CUSPARSE(Xcoosort_bufferSizeExt) __WL_CUSPARSE(XcoosortByRow)
__WL_CUSPARSE(XcoosortByColumn) __WL_CUSPARSE(Xcsrsort_bufferSizeExt) __WL_CUSPARSE(Xcsrsort)
__WL_CUSPARSE(Csr2cscEx2) __WL_CUSPARSE(Csr2cscEx2_bufferSize) __WL_CUSPARSE(CreateDnVec)
__WL_CUSPARSE(CreateConstDnVec) __WL_CUSPARSE(DestroyDnVec) __WL_CUSPARSE(DnVecGetValues)
__WL_CUSPARSE(DnVecSetValues) __WL_CUSPARSE(DestroySpMat) __WL_CUSPARSE(SpMatGetSize)
__WL_CUSPARSE(SpMatGetAttribute) __WL_CUSPARSE(SpMatSetAttribute) __WL_CUSPARSE(CreateCsr)
__WL_CUSPARSE(CreateConstCsr) __WL_CUSPARSE(CreateCsc) __WL_CUSPARSE(CreateConstCsc)
__WL_CUSPARSE(CsrSetPointers) __WL_CUSPARSE(CreateCoo) __WL_CUSPARSE(CreateConstCoo)
__WL_CUSPARSE(CreateDnMat) __WL_CUSPARSE(CreateConstDnMat) __WL_CUSPARSE(DestroyDnMat)
__WL_CUSPARSE(SparseToDense_bufferSize) __WL_CUSPARSE(SparseToDense)
__WL_CUSPARSE(DenseToSparse_bufferSize) __WL_CUSPARSE(DenseToSparse_analysis)
__WL_CUSPARSE(DenseToSparse_convert) __WL_CUSPARSE(SpMV) __WL_CUSPARSE(SpMV_bufferSize)
__WL_CUSPARSE(SpMV_preprocess) __WL_CUSPARSE(SpSV_createDescr) __WL_CUSPARSE(SpSV_destroyDescr)
__WL_CUSPARSE(SpSV_bufferSize) __WL_CUSPARSE(SpSV_analysis) __WL_CUSPARSE(SpSV_solve)
__WL_CUSPARSE(SpSV_updateMatrix) __WL_CUSPARSE(SpSM_createDescr) __WL_CUSPARSE(SpSM_destroyDescr)
__WL_CUSPARSE(SpSM_bufferSize) __WL_CUSPARSE(SpSM_analysis) __WL_CUSPARSE(SpSM_solve)
__WL_CUSPARSE(SpSM_updateMatrix) __WL_CUSPARSE(SpMM_bufferSize) __WL_CUSPARSE(SpMM_preprocess)
__WL_CUSPARSE(SpMM) __WL_CUSPARSE(SpGEMM_createDescr) __WL_CUSPARSE(SpGEMM_destroyDescr)
__WL_CUSPARSE(SpGEMM_workEstimation) __WL_CUSPARSE(SpGEMM_getNumProducts)
__WL_CUSPARSE(SpGEMM_estimateMemory) __WL_CUSPARSE(SpGEMM_compute) __WL_CUSPARSE(SpGEMM_copy)
__WL_CUSPARSE(SDDMM_bufferSize) __WL_CUSPARSE(SDDMM_preprocess) __WL_CUSPARSE(SDDMM)
const char *cusparseGetErrorName __WL_UNCHECKED;
const char *cusparseGetErrorString __WL_UNCHECKED;
cusparseMatrixType_t cusparseGetMatType __WL_UNCHECKED;
cusparseFillMode_t cusparseGetMatFillMode __WL_UNCHECKED;
cusparseDiagType_t cusparseGetMatDiagType __WL_UNCHECKED;
cusparseIndexBase_t cusparseGetMatIndexBase __WL_UNCHECKED;
__WL_C_END
