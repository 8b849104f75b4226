/* The kernels of a unit, each run once for each view of it. */
#pragma once

#include "engine/interp/views.h"
#include "facts/verdicts.h"
#include "resources/summary.h"

/* A kernel, for the targets on which it is the same. */
typedef struct {
    WlTargetSet targets;
    gint32 row; /* in the facts; WL_UNKNOWN where the kernel has no definition */
    const WlKernelSummary *summary; /* NULL there, and for a pattern */
} WlVariant;

/* Lets the rules question a kernel's general run, whose figures are in `row`. */
typedef void (*WlExamineKernel)(WlMachine *m, const WlKernel *row, WlVerdicts *verdicts);

/* The largest alignment of the `extern __shared__` arrays that some kernels use. */
typedef struct {
    guint64 by_view[WL_MAX_TARGETS + 1];
} WlExternAligns;

/* Borrows its arguments. */
WlKernels *wl_kernels_new(const WlAnalysisRequest *request, const WlViews *views, WlFacts *facts,
                          WlExamineKernel examine);
void wl_kernels_free(WlKernels *kernels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlKernels, wl_kernels_free)

/* The first runs the unit's own kernels among `routines`. The second adds their rows to the facts,
 * given the alignments of all the unit's kernels. */
WlExternAligns wl_kernels_run(WlKernels *kernels, const GPtrArray *routines);
void wl_kernels_list(WlKernels *kernels, const GPtrArray *routines, const WlExternAligns *aligns);

/* The WlVariants of `kernel`, which may be NULL; together they cover every target. Borrowed. */
GArray *wl_kernels_variants(WlKernels *kernels, const WlRoutine *kernel);

/* The bytes that it surely has on this target. */
gint64 wl_kernels_static_shared(WlKernels *kernels, const WlRoutine *kernel, guint target);
