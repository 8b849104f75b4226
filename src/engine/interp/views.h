/* The linked program, as the host and as each target sees it. */
#pragma once

#include "engine/interp/program.h"
#include "facts/request.h"

typedef struct {
    WlProgram *program;
    WlTargetSet targets; /* whose device code this is */
} WlView;

typedef struct {
    WlView views[WL_MAX_TARGETS + 1]; /* the first is the host's, and may be no target's */
    guint count;
} WlViews;

void wl_views_init(WlViews *views, const WlAnalysisRequest *request);
void wl_views_clear(WlViews *views);

/* `routine`, which may be of another view, in this one; NULL if it has no body there. */
const WlRoutine *wl_view_find(const WlView *view, const WlRoutine *routine);

static inline WlTargetSet wl_target_bit(guint index)
{
    return (WlTargetSet)1 << index;
}
