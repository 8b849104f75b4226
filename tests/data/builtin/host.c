/* The APIs that plain C can call. */
#include <cublasLt.h>
#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime.h>
#include <cufftXt.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <mpi.h>
#include <nccl.h>
#include <nvrtc.h>
#include <nvtx3/nvToolsExt.h>
#include <omp.h>

cudaError_t launch(const void *kernel, cublasHandle_t blas, float *data)
{
    struct cudaDeviceProp device;
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    cudaGetDeviceProperties(&device, rank + omp_get_thread_num());
    if (cublasSscal(blas, 1, data, data, 1) != CUBLAS_STATUS_SUCCESS || cuInit(0) != CUDA_SUCCESS)
        return cudaErrorUnknown;
    const dim3 shape = {device.maxThreadsPerBlock, 1, 1};
    return cudaLaunchKernel(kernel, shape, shape, NULL, 0, cudaStreamPerThread);
}
