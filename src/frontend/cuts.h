/* The places where a unit's opening run of includes can be cut off and precompiled. */
#pragma once

#include "frontend/invocation.h"
#include "frontend/problem.h"
#include "frontend/survey.h"

typedef struct {
    char *text;         /* `#include` lines for all that lies before it */
    GArray *repeats;    /* of WlSpot: the directives that would include an unguarded header again */
    guint source_count; /* how many of WlCuts.sources the lines may reach */
    guint weight;       /* a measure of the time that those take to parse */
} WlCut;

typedef struct {
    GPtrArray *sources; /* of WlSource */
    GArray *places;     /* of WlCut, in order */
} WlCuts;

WlCuts *wl_cuts_new(const WlSurvey *survey, const WlDialect *dialect);
void wl_cuts_free(WlCuts *cuts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlCuts, wl_cuts_free)
