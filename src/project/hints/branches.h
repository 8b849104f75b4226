/* Nested if, else and endif, with conditions that may be undecided. No arm of an undecided one is
 * read. */
#pragma once

#include <glib.h>

typedef enum {
    WL_ANSWER_NO,
    WL_ANSWER_UNKNOWN,
    WL_ANSWER_YES,
} WlAnswer;

/* Zeroed, it is outside any condition. */
typedef struct {
    guint skipping;   /* how many of the open ones are, or lie in, an arm that is not read */
    gboolean settled; /* no later arm of the outermost of those is read either */
} WlBranches;

static inline WlAnswer wl_answer(gboolean value)
{
    return value ? WL_ANSWER_YES : WL_ANSWER_NO;
}

static inline WlAnswer wl_answer_not(WlAnswer truth)
{
    return WL_ANSWER_YES - truth;
}

void wl_branches_if(WlBranches *branches, WlAnswer condition);

/* A plain `else` has a true condition. */
void wl_branches_else(WlBranches *branches, WlAnswer condition);
void wl_branches_end(WlBranches *branches);
