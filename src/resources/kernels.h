/* The kernels of a unit, each run once for each view of it. */
#pragma once

#include "analysis/views.h"
#include "resources/summary.h"

/* A kernel, for the targets on which it is the same. */
typedef struct {
    WlTargetSet targets;
    gint32 row; /* in the facts; WL_UNKNOWN where the kernel has no definition */
    const WlKernelSummary *summary; /* NULL there, and for a pattern */
} WlVariant;

/* Adds a row to `facts` for each kernel that the unit defines. Borrows all three. */
WlKernels *wl_kernels_new(const WlAnalysisRequest *request, const WlViews *views, WlFacts *facts);
void wl_kernels_free(WlKernels *kernels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlKernels, wl_kernels_free)

/* The WlVariants of `kernel`, which may be NULL; together they cover every target. Borrowed. */
GArray *wl_kernels_variants(WlKernels *kernels, const WlRoutine *kernel);

/* The bytes that it surely has on this target. */
gint64 wl_kernels_static_shared(WlKernels *kernels, const WlRoutine *kernel, guint target);
