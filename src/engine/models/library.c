#include "engine/models/library.h"

#include "base/regex.h"

typedef struct {
    const char *pattern; /* of the base name */
    guint traits;
} Family;

#define STD "(?:std::(?:__cxx11::)?)"

/* The first row that matches counts. */
static const Family families[] = {
    {"^cooperative_groups::(.*(grid|cluster).*)",
     WL_LIBRARY_READS_THREAD | WL_LIBRARY_READS_BLOCK | WL_LIBRARY_SYNCS},
    {"^cooperative_groups::(.*::)?(size|num_threads|thread_rank|meta_group_\\w+|(plus|less|greater)"
     "::.*|"
     "coalesced_threads|\\w+_partition|(\\w+)::\\3)$|^cub::(LaneId|WarpId)|^(clock(64)?|__"
     "activemask)$",
     WL_LIBRARY_READS_THREAD},
    {"^__(threadfence|nanosleep)", WL_LIBRARY_READS_THREAD | WL_LIBRARY_FENCES},
    {"^__(shfl|ballot|any|all|match|reduce|syncwarp)|^cub::(Warp|Shuffle|"
     "WARP_)|^nvcuda::wmma::("
     "load|store|mma)",
     WL_LIBRARY_READS_THREAD | WL_LIBRARY_SYNCS_WARP},
    {"^cooperative_groups::|^cub::(Block|CTA_|Grid)|^__(syncthreads|pipeline|m?barrier|"
     "cluster)|"
     "^cuda::.*(barrier|pipeline|atomic|semaphore|memcpy_async|ptx::)",
     WL_LIBRARY_READS_THREAD | WL_LIBRARY_SYNCS},
    {"^(cub|thrust|cuda::std|std)::(?!function::)\\w+::operator\\(\\)$", 0},
    /* The built-in headers wrap the arguments of PyTorch's operators. */
    {"^(at|torch)::.*(_outf?$|resize)|^c10::__argument::",
     WL_LIBRARY_KEEPS_NOTHING | WL_LIBRARY_RESIZES},
    {"^getopt(_long(_only)?)?$", WL_LIBRARY_SOURCE | WL_LIBRARY_READS_COMMAND_LINE},
    {"^" STD "?(ato(i|l|ll|f)|strto\\w+|sto(i|u?ll?|f|d)|getenv|[fs]?scanf|__isoc\\d+_\\w+|f?read|"
     "fgets|fgetc|"
     "getchar|getline|fopen|ftello?|feof|f?stat|rand|random|time|clock|sysconf|"
     "MPI_Comm_(size|rank)|omp_get_\\w+)$|^" STD "(operator>>|basic_i\\w*stream::|basic_ios::)",
     WL_LIBRARY_SOURCE | WL_LIBRARY_KEEPS_NOTHING},
    {"^cu(da)?GraphLaunch$|operator\\(\\)$|^" STD "(j?thread::join|future::)|^pthread_join$",
     WL_LIBRARY_RUNS_PROJECT | WL_LIBRARY_GIVES_STATUS},
    {"^cu(da)?\\w*(Async|HostRegister|Callback|HostFunc|Graph\\w+)(_v\\d)?$|^nccl",
     WL_LIBRARY_GIVES_STATUS},
    {"^cu(da)?\\w*(Synchronize|Query|Memcpy\\w*|Free\\w*)$",
     WL_LIBRARY_KEEPS_NOTHING | WL_LIBRARY_WAITS | WL_LIBRARY_GIVES_STATUS},
    {"^(cu(da|blas|fft|rand|sparse|solver|dnn)?|nvrtc|nvtx)[A-Z]\\w*$|^cub::Device",
     WL_LIBRARY_KEEPS_NOTHING | WL_LIBRARY_GIVES_STATUS},
    {"^(__builtin_\\w+|" STD
     "?(str\\w+|mem\\w+|\\w*printf|f?puts|putchar|perror|fflush|fwrite|fclose|fseek|"
     "free|srand|gettimeofday|clock_gettime|(a?(sin|cos|tan)h?|exp2?|log(2|10)?|sqrt|pow|fabs)f?))$"
     "|"
     "^" STD "(operator(<<|==|!=|\\+)|basic_(o\\w*stream|string)::|to_string$|chrono::|(fill|copy)("
     "_n)?$|iota$|sort$|accumulate$)|"
     "^(at|c10|torch)::",
     WL_LIBRARY_KEEPS_NOTHING},
};

guint wl_library_traits(const WlRoutine *routine)
{
    if (!routine || !wl_routine_is(routine, WL_FUNCTION_SYSTEM))
        return 0;
    if (!routine->traits) {
        const char *name = wl_routine_string(routine, routine->function->base_name);
        guint row = 0;
        while (row < G_N_ELEMENTS(families) && !wl_regex_matches(families[row].pattern, name))
            row++;
        routine->definition->traits =
            WL_LIBRARY_KNOWN | (row < G_N_ELEMENTS(families) ? families[row].traits : 0);
    }
    return routine->traits;
}
