/* Whether a fault in an alternative would be proven: some run takes its path, and no condition on
 * the way may be a check of the value at fault that the analysis did not follow. */
#pragma once

#include "launch/alternatives.h"

/* Whether actual values are found that meet all its conditions. */
gboolean wl_is_feasible(const WlAlternative *alternative);

/* `term` in a run that calls every function for the first time, if the alternative allows one. */
WlTerm *wl_in_first_calls(const WlAlternative *alternative, WlTerm *term);

/* The conditions of one alternative that rest on lost values. */
typedef struct WlDoubts WlDoubts;

/* `at` is the launch or opt-in, and `kernel` may be NULL. Borrows all three. */
WlDoubts *wl_doubts_new(const WlAlternative *alternative, const WlMoment *at,
                        const WlRoutine *kernel);
void wl_doubts_free(WlDoubts *doubts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlDoubts, wl_doubts_free)

/* Whether one of the conditions may concern `values`, such as the three axes of a block, whose
 * kind is `operand`. Then `where` is that of what was not followed, or has no node. */
gboolean wl_doubts_concern(WlDoubts *doubts, WlOperandKind operand, const WlValue *values,
                           guint count, WlSite *where);

/* Whether the path may be taken on some GPUs only, by a test that cannot be traced. */
gboolean wl_may_depend_on_capability(const WlAlternative *alternative);
/* Whether such a test chose between the launch's sizes. */
gboolean wl_is_sized_by_capability(const WlAlternative *alternative);
