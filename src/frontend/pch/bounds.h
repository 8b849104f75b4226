/* The places where a unit's opening run of includes can be cut off and precompiled. */
#pragma once

#include "frontend/clang/diagnostic.h"
#include "frontend/clang/edits.h"
#include "frontend/clang/include_graph.h"
#include "frontend/clang/invocation.h"

typedef struct {
    char *text; /* `#include` lines for all that lies before it */
    GArray
        *repeats; /* of WlTokenRef: the directives that would include an unguarded header again */
    guint source_count; /* how many of WlPreambleBounds.sources the lines may reach */
    guint weight;       /* a measure of the time that those take to parse */
    char *tests; /* the other libraries' headers that they name, with whether each is there */
} WlPreambleBound;

typedef struct {
    GPtrArray *sources; /* of WlSource */
    GArray *places;     /* of WlPreambleBound, in order */
} WlPreambleBounds;

WlPreambleBounds *wl_preamble_bounds_new(const WlIncludeGraph *graph, const WlDialect *dialect,
                                         const WlEdits *edits);
void wl_preamble_bounds_free(WlPreambleBounds *cuts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlPreambleBounds, wl_preamble_bounds_free)
