/* The common part of MPI. Handles and constants differ between implementations, so none has a
 * value here. */
#pragma once
#include <warplint/base.h>

typedef struct __wl_mpi_handle *MPI_Comm, *MPI_Datatype, *MPI_Op, *MPI_Request, *MPI_Info,
    *MPI_Group, *MPI_Win, *MPI_File, *MPI_Errhandler;
typedef struct __WL_INEXACT MPI_Status { int MPI_SOURCE, MPI_TAG, MPI_ERROR; } MPI_Status;
typedef ptrdiff_t MPI_Aint;
typedef long long MPI_Offset, MPI_Count;

#define MPI_VERSION 3
#define MPI_SUCCESS 0
#define MPI_MAX_PROCESSOR_NAME 256
#define MPI_MAX_ERROR_STRING 256

__WL_C_BEGIN
extern const MPI_Comm MPI_COMM_WORLD, MPI_COMM_SELF, MPI_COMM_NULL, MPI_REQUEST_NULL, MPI_INFO_NULL,
    MPI_DATATYPE_NULL, MPI_ERRORS_RETURN, MPI_BYTE, MPI_CHAR, MPI_SIGNED_CHAR, MPI_UNSIGNED_CHAR,
    MPI_SHORT, MPI_UNSIGNED_SHORT, MPI_INT, MPI_UNSIGNED, MPI_LONG, MPI_UNSIGNED_LONG,
    MPI_LONG_LONG, MPI_LONG_LONG_INT, MPI_UNSIGNED_LONG_LONG,
    MPI_FLOAT, MPI_DOUBLE, MPI_LONG_DOUBLE, MPI_C_BOOL,
    MPI_CXX_BOOL, MPI_INT8_T, MPI_INT16_T, MPI_INT32_T, MPI_INT64_T, MPI_UINT8_T, MPI_UINT16_T,
    MPI_UINT32_T, MPI_UINT64_T, MPI_COMPLEX, MPI_DOUBLE_COMPLEX, MPI_FLOAT_INT, MPI_DOUBLE_INT,
    MPI_2INT, MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_MINLOC, MPI_MAXLOC, MPI_LAND, MPI_LOR,
    MPI_BAND, MPI_BOR;
extern const int MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_PROC_NULL, MPI_UNDEFINED, MPI_COMM_TYPE_SHARED,
    MPI_THREAD_SINGLE, MPI_THREAD_FUNNELED, MPI_THREAD_SERIALIZED, MPI_THREAD_MULTIPLE;
extern void *const MPI_IN_PLACE;
extern MPI_Status *const MPI_STATUS_IGNORE, *const MPI_STATUSES_IGNORE;

#define __WL_MPI(name) int MPI_##name __WL_UNCHECKED;
__WL_MPI(Init) __WL_MPI(Init_thread) __WL_MPI(Initialized) __WL_MPI(Finalize) __WL_MPI(Finalized)
__WL_MPI(Comm_rank) __WL_MPI(Comm_size) __WL_MPI(Comm_dup) __WL_MPI(Comm_free) __WL_MPI(Comm_split)
__WL_MPI(Comm_split_type) __WL_MPI(Comm_set_errhandler) __WL_MPI(Get_processor_name)
__WL_MPI(Error_string) __WL_MPI(Barrier) __WL_MPI(Bcast) __WL_MPI(Reduce) __WL_MPI(Allreduce)
__WL_MPI(Iallreduce) __WL_MPI(Reduce_scatter) __WL_MPI(Gather) __WL_MPI(Gatherv) __WL_MPI(Allgather)
__WL_MPI(Allgatherv) __WL_MPI(Scatter) __WL_MPI(Scatterv) __WL_MPI(Alltoall) __WL_MPI(Alltoallv)
__WL_MPI(Scan) __WL_MPI(Exscan) __WL_MPI(Send) __WL_MPI(Ssend) __WL_MPI(Isend) __WL_MPI(Recv)
__WL_MPI(Irecv) __WL_MPI(Sendrecv) __WL_MPI(Probe) __WL_MPI(Iprobe) __WL_MPI(Get_count)
__WL_MPI(Wait) __WL_MPI(Waitall) __WL_MPI(Waitany) __WL_MPI(Test) __WL_MPI(Testall)
__WL_MPI(Type_contiguous) __WL_MPI(Type_vector) __WL_MPI(Type_create_struct) __WL_MPI(Type_commit)
__WL_MPI(Type_free) __WL_MPI(Type_size) __WL_MPI(Dims_create) __WL_MPI(Cart_create)
__WL_MPI(Cart_coords) __WL_MPI(Cart_rank) __WL_MPI(Cart_shift) __WL_MPI(Info_create)
__WL_MPI(Info_free)
__attribute__((noreturn)) int MPI_Abort(MPI_Comm, int);
double MPI_Wtime(void), MPI_Wtick(void);
__WL_C_END
