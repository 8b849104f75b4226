/* What is kept of a kernel's run to judge its launches: terms over the built-in variables and the
 * arguments, which each launch fills in. */
#pragma once

#include "resources/observe.h"

/* The `data` of an argument's symbol. */
typedef struct {
    guint parameter;
    gint64 offset;
    const WlType *type;
} WlArgumentPart;

/* A WlSighting, with the conditions under which it happens. */
typedef struct {
    WlSightingKind kind;
    WlSite site;
    WlTerm *term; /* of an access, where it ends */
    WlTerm **conditions;
    guint condition_count;
    gint64 array_bytes; /* 0 for an `extern` array */
    gint64 element_bytes;
    guint32 align; /* that a cast asks for */
    const char *array, *element_type;
} WlKept;

typedef struct {
    WlTerms *terms; /* shared between summaries */
    GArray *kept;
    guint axes_read[4];
    WlSite narrow_index;
    guint32 slice_parameters, input_parameters; /* see slices.h */
} WlKernelSummary;

/* In `terms`, a built-in variable's symbol has `scale` 3 * which + axis. */
WlKernelSummary *wl_kernel_summary_new(WlMachine *m, WlTerms *terms);
void wl_kernel_summary_free(WlKernelSummary *summary);
