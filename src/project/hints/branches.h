/* Nested if, else and endif, with conditions that may be undecided. No arm of an undecided one is
 * read. */
#pragma once

#include <glib.h>

typedef enum {
    WL_TRUTH_FALSE,
    WL_TRUTH_UNKNOWN,
    WL_TRUTH_TRUE,
} WlTruth;

/* Zeroed, it is outside any condition. */
typedef struct {
    guint skipping;   /* how many of the open ones are, or lie in, an arm that is not read */
    gboolean settled; /* no later arm of the outermost of those is read either */
} WlBranches;

static inline WlTruth wl_truth(gboolean value)
{
    return value ? WL_TRUTH_TRUE : WL_TRUTH_FALSE;
}

static inline WlTruth wl_truth_not(WlTruth truth)
{
    return WL_TRUTH_TRUE - truth;
}

void wl_branches_if(WlBranches *branches, WlTruth condition);

/* A plain `else` has a true condition. */
void wl_branches_else(WlBranches *branches, WlTruth condition);
void wl_branches_end(WlBranches *branches);
