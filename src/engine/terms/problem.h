/* Some conditions and all that a path knows about their parts, cut loose from the run that made
 * them. Instantiations of one template pose the same problems again and again, and so does a file
 * after an edit. */
#pragma once

#include "base/cache.h"
#include "engine/terms/path.h"

typedef struct {
    GArray *parts, *links;
    guint symbol_count, condition_count;
} WlProblem;

/* `symbols` must be all those of `conditions`. `wishes` has a value for each. */
WlProblem wl_problem_new(WlTerms *terms, const WlPath *path, const GPtrArray *conditions,
                         const GPtrArray *symbols, const WlWide *wishes);
void wl_problem_clear(WlProblem *problem);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(WlProblem, wl_problem_clear)

/* Equal for two problems if wl_problem_build() makes the same of them. That includes the number of
 * symbols, since those are the parts of their kind. */
WlDigest wl_problem_digest(const WlProblem *problem);

/* Makes the problem's terms in `terms`, which must be new, and gives the path that they are on.
 * Appends to `conditions` and `symbols`. A symbol's `offset` is its wish. */
const WlPath *wl_problem_build(const WlProblem *problem, WlTerms *terms, GPtrArray *conditions,
                               GPtrArray *symbols);
