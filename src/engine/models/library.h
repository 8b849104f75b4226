/* What is known of the library functions that have no model, from their standards and manuals. */
#pragma once

#include "engine/interp/program.h"

typedef enum {
    WL_LIBRARY_KNOWN = 1 << 0,  /* the traits have been looked up */
    WL_LIBRARY_SOURCE = 1 << 1, /* what it returns and writes is an input */
    WL_LIBRARY_READS_COMMAND_LINE = 1 << 2,
    WL_LIBRARY_KEEPS_NOTHING = 1 << 3, /* it uses no address but those of this call */
    WL_LIBRARY_WAITS = 1 << 4, /* for work that may write memory which was handed over earlier */
    WL_LIBRARY_GIVES_STATUS = 1 << 5, /* an enumeration that it returns is an error code */
    WL_LIBRARY_RUNS_PROJECT = 1 << 6, /* it calls code of the project, or runs a kernel of it */
    WL_LIBRARY_RESIZES = 1 << 7,      /* the tensors that it is given */
    /* Of device code. */
    WL_LIBRARY_READS_THREAD = 1 << 8, /* its effect depends on which thread calls it */
    WL_LIBRARY_READS_BLOCK = 1 << 9,
    WL_LIBRARY_SYNCS_WARP = 1 << 10,
    WL_LIBRARY_FENCES = 1 << 11,
    WL_LIBRARY_SYNCS =
        1 << 12, /* it may order any threads, or those of the group that it is given */
} WlLibraryTraits;

/* 0 if `routine` is NULL, or is not a library's. */
guint wl_library_traits(const WlRoutine *routine);
