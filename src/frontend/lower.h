/* From libclang's AST to the IR. */
#pragma once

#include "frontend/clang/libclang.h"
#include "ir/ir.h"

/* Annotations, as in __attribute__((annotate(NAME, ARGUMENTS...))), that carry what libclang hides.
 * The prelude defines CUDA's qualifiers in terms of them. */
#define WL_MARK_LAUNCH_BOUNDS "wl_launch_bounds"
#define WL_MARK_CLUSTER_DIMS "wl_cluster_dims"
#define WL_MARK_BLOCK_SIZE "wl_block_size" /* three numbers, or six with the cluster's */
#define WL_MARK_MAX_REGISTERS "wl_maxnreg"
#define WL_MARK_GRID_CONSTANT "wl_grid_constant"
#define WL_MARK_ALIGN "wl_align"
#define WL_MARK_NOINLINE "wl_noinline"
#define WL_MARK_FORCEINLINE "wl_forceinline"
/* On a stand-in record whose size is not the real one's; on a placeholder of repair. No
 * size or constant that depends on either is known. */
#define WL_MARK_INEXACT "wl_inexact"

/* The label that is left in a body which was hollowed out for a splice. */
#define WL_HOLLOW_LABEL "__wl_hollow"

/* The project's headers that were precompiled. */
typedef struct {
    CXCursor block; /* its children are their declarations */
    GBytes *roots;  /* from wl_lower_list_roots(); NULL if there is no preamble */
} WlPreamble;

typedef struct {
    gboolean device_pass; /* keep only kernels, functions that launch them, and what they call */
    WlPreamble preamble;
    /* If not NULL, a project file's real path to its text, as GBytes. libclang is slow to find a
     * precompiled file's. */
    GHashTable *texts;
    gboolean is_partial; /* leave out the roots that a splice has: precompiled and hollow ones */
} WlLowerOptions;

/* `unit` was parsed as host code, with a detailed preprocessing record and without -fopenmp. */
WlModule *wl_lower(CXTranslationUnit unit, const WlLowerOptions *options);

/* The functions of a preamble at which lowering may start. Its users then need not load the bodies
 * of all the others to find out. NULL if it has instantiated a kernel or a launcher, as for an
 * `auto` result, since its users would not see that. */
GBytes *wl_lower_list_roots(CXTranslationUnit unit);
