#include "project/standard.h"

/* Each word stands between spaces. */
static const char folders[] = " sys bits linux asm arpa netinet crt cub thrust cuda nv "
                              "cooperative_groups nvtx3 ";

static const char headers[] =
    " alloca assert byteswap complex ctype dirent dlfcn endian errno error fcntl features fenv "
    "float "
    "getopt glob inttypes libgen limits locale malloc math memory netdb poll pthread regex sched "
    "search semaphore setjmp signal stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib "
    "string strings termios tgmath threads time unistd wchar wctype "
    "aio elf err execinfo fnmatch ftw grp iconv link paths pwd spawn syslog utime values "
    "windows intrin immintrin xmmintrin emmintrin x86intrin arm_neon cpuid omp mpi "
    "builtin_types channel_descriptor cooperative_groups cuComplex cublas cublasLt cublasXt "
    "cublas_api cublas_v2 cuda cudaTypedefs cuda_awbarrier cuda_bf16 cuda_device_runtime_api "
    "cuda_fp16 cuda_fp4 cuda_fp6 cuda_fp8 cuda_gl_interop cuda_occupancy cuda_pipeline "
    "cuda_profiler_api cuda_runtime cuda_runtime_api cudnn cufft cufftXt curand curand_kernel "
    "cusolverDn cusolverSp cusparse cusparse_v2 device_atomic_functions device_functions "
    "device_launch_parameters device_types driver_functions driver_types host_config host_defines "
    "library_types math_constants math_functions mma nccl nvToolsExt nvml nvrtc surface_types "
    "texture_types vector_functions vector_types ";

static gboolean lists(const char *list, const char *word, gsize length)
{
    char spaced[32] = " ";
    if (length + 3 > sizeof spaced)
        return FALSE;
    memcpy(spaced + 1, word, length);
    spaced[length + 1] = ' ';
    return strstr(list, spaced) != NULL;
}

gboolean wl_header_is_standard(const char *spelling)
{
    const char *slash = strchr(spelling, '/');
    if (slash)
        return lists(folders, spelling, slash - spelling);
    if (g_str_has_suffix(spelling, ".h"))
        return lists(headers, spelling, strlen(spelling) - 2);
    return !strchr(spelling, '.');
}
