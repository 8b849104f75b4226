/* A unit's facts as the rows of a report: one for each instantiation, and one for each launch in
 * the text and kernel that it starts. */
#pragma once

#include "driver/results.h"
#include "hardware/occupancy.h"

typedef struct {
    WlPlace place;
    WlString name;
    WlTargetSet targets; /* those for which it has figures */
} WlRow;

typedef struct {
    WlRow row;
    const WlKernel *on[]; /* by target */
} WlKernelRow;

/* The cases of a launch on one target, joined. */
typedef struct {
    WlRange threads, blocks, dynamic_shared;
    WlRange block[3], grid[3];
    const WlKernel *kernel; /* NULL if it has no definition */
    /* The case with the lowest occupancy, each at its largest sizes; no threads if a size is not
     * bounded within the target's limits, or the static shared size is unknown. */
    WlBlockUse use;
    gboolean was_run; /* its kernel was run under some case, with nothing that was not understood */
    gboolean exact;   /* within each case, the occupancy is the same for all sizes */
} WlLaunchFigures;

typedef struct {
    WlRow row;
    WlLaunchFigures on[]; /* by target */
} WlLaunchRow;

/* Borrows the result. Rows are sorted by place and name. */
typedef struct {
    const WlFacts *facts;
    const WlTarget *targets;
    guint target_count;
    GPtrArray *kernels;  /* of WlKernelRow; none for foreign kernels and patterns */
    GPtrArray *launches; /* of WlLaunchRow */
} WlRows;

/* For at most the first `most_targets`. The result must have facts. */
WlRows *wl_rows_new(const WlUnitResult *result, guint most_targets);
void wl_rows_free(WlRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRows, wl_rows_free)

static inline gboolean wl_row_has(const WlRow *row, guint target)
{
    return (row->targets >> target & 1) != 0;
}

void wl_range_widen(WlRange *range, WlRange other);

/* What an SM holds of the launch, whose grid may be too small to fill it. */
static inline WlOccupancy wl_launch_occupancy(const WlLaunchFigures *figures,
                                              const WlTarget *target)
{
    return wl_occupancy_of_grid(target, figures->use, figures->blocks.max);
}
