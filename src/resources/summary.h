/* What is kept of a kernel's general run to judge its launches: terms over the built-in variables
 * and the arguments, which each launch fills in. */
#pragma once

#include "engine/trace/trace.h"

/* A scalar of the kernel's parameters that it reads. It is the `data` of its symbol. */
typedef struct {
    guint parameter;
    gint64 offset;
    const WlType *type;
    gboolean may_steer; /* an address or a condition in the kernel may depend on it */
} WlArgumentPart;

/* An argument that the kernel compares with a constant, to choose what to do. */
typedef struct {
    WlArgumentPart part;
    gint64 value;
} WlTestedArgument;

/* A WL_EVENT_GUARD or WL_EVENT_WIDENING, with the conditions under which it happens. */
typedef struct {
    WlEventKind kind;
    WlSite site;
    WlTerm *value;
    const WlType *type;
    WlTerm **conditions;
    guint condition_count;
    gboolean is_address;   /* of a widening: it is added to a pointer */
    gboolean gates_result; /* of a guard: the kernel's last write of global memory depends on it */
} WlSummaryEvent;

typedef struct {
    const WlRoutine *kernel;
    WlTerms *terms; /* shared between summaries */
    GArray *events;
    GArray *parts; /* of WlArgumentPart */
    GArray
        *tested; /* of WlTestedArgument: the first few that decide on shared memory or barriers */
    guint axes_read[4];
    gboolean is_partial;       /* not all its code was seen */
    gboolean grid_may_steer;   /* the same as a part's `may_steer`, of gridDim */
    gboolean threads_interact; /* through shared memory, barriers or warp operations */
    gboolean shuffles;
    guint32 slice_parameters, input_parameters; /* see slices.h */
} WlKernelSummary;

/* In `terms`, a built-in variable's symbol has the `tag` 3 * which + axis, and a turn's has the
 * number of the last turn as its `data`, if that is known. */
WlKernelSummary *wl_kernel_summary_new(WlMachine *m, const WlRoutine *kernel, WlTerms *terms);
void wl_kernel_summary_free(WlKernelSummary *summary);
