/* The -D flags that may bear on whether a region is read. */
#pragma once

#include "frontend/inactive/directives.h"

typedef struct {
    const WlMacro *macro;
    char *flag;
    WlDirectiveFile *definition;
    /* The code computes with the macro, and the source never names this value. Such a flag only
     * shows that some value would do: a finding under it would prove nothing. */
    gboolean is_made_up;
} WlCandidate;

/* Remembers what it finds out about each macro. */
typedef struct WlCandidates WlCandidates;

WlCandidates *wl_candidates_new(WlDirectives *directives);
void wl_candidates_free(WlCandidates *candidates);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlCandidates, wl_candidates_free)

/* Appends to `found` the WlCandidates that it lacks, the likeliest first. It borrows them.
 * Returns the branches that lead to the region, or to a macro that bears on it; the caller frees
 * that array. */
GPtrArray *wl_candidates_find(WlCandidates *candidates, WlRegion region, GPtrArray *found);

/* Whether a branch is that of `#if 0`, or lies within one. */
gboolean wl_branch_is_commented_out(const WlDirective *branch);
