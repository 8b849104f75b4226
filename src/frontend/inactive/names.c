#include "frontend/inactive/names.h"

#include "base/regex.h"
#include "frontend/clang/environment.h"
#include "text/lexer.h"

/* Some projects spell their own options like these, as in `__MPI`, so the list cannot be every
 * reserved name. */
#define PREDEFINED                                                                                 \
    "^_\\w*[a-z]|"                                                                                 \
    "^_+(?:CUDACC|CUDA_ARCH|CUDA_API|CUDA_RUNTIME|CUDA__|NV|GNU|GLIBC|LIBCPP|CCCL|"                \
    "CG_|STDC|POSIX|XOPEN|OPENMP|LP64|SSE|AVX|ARM|BYTE_ORDER|ORDER_|SIZEOF_|EXCEPTIONS|ELF__)|"    \
    "^(?:CUDA|CUDART|CUBLAS|CUDNN|CUSPARSE|CUFFT|NCCL|CUB|THRUST|CCCL|TORCH|BOOST|MPI|PY)_"        \
    "(?:VER|MAJOR|MINOR|PATCH|PTX_ARCH)"

#define OTHER_PLATFORM                                                                             \
    "^_*(?:WIN(?:32|64|DOWS)|MSC_|MSVC|APPLE|MACH|MACOSX?|ANDROID|CYGWIN|MINGW|QNX|INTEL_|PGI|"    \
    "INTELLISENSE|CDT_PARSER|JETBRAINS|CLION|DOXYGEN|OPENACC)(?![A-Z])|^_M_|^__(?:PPC|POWER)"

#define OTHER_VENDOR                                                                               \
    "(?i)(?:^|_|USE|WITH)(?:HIP\\w*|ROC(?:M|BLAS|PRIM|WMMA)|AMD(?:GPU|GCN)?|HCC|MUSA\\w*|SYCL|"    \
    "DPCPP|OPENCL|METAL|MACA|MLU|CANN|ASCEND|DCU|XPU)(?:_|$)"

#define NEVER_DEFINED                                                                              \
    "(?i)^_*(?:NEVER\\w*|NOT_?(?:DEF|DEFINED|USED|YET)|UNDEF(?:INED)?|UNUSED|FALSE)_*$"

gboolean wl_macro_is_predefined(const char *name)
{
    return wl_regex_matches(PREDEFINED, name);
}

static gboolean is_built_in(const char *name)
{
    g_autofree char *definition = g_strconcat("#define ", name, NULL);
    for (guint i = 0; i < wl_builtin_headers.count; i++)
        for (const char *at = wl_builtin_headers.files[i].text; (at = strstr(at, definition)); at++)
            if (!wl_is_name_part(at[strlen(definition)]))
                return TRUE;
    return FALSE;
}

gboolean wl_macro_may_be_option(const char *name)
{
    return !wl_macro_is_predefined(name) && !wl_regex_matches(OTHER_PLATFORM, name) &&
           !wl_regex_matches(OTHER_VENDOR, name) && !wl_regex_matches(NEVER_DEFINED, name) &&
           !wl_regex_matches("^(?:defined|true|not|and|or)$", name) && !is_built_in(name);
}

gboolean wl_macro_is_switch(const char *name)
{
    return wl_regex_matches("(?:^|_)(?:USE|ENABLED?|DISABLED?|WITH|HAVE|HAS|IS|NO|DEBUG)(?:_|$)",
                            name);
}
