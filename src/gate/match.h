/* Tells the findings that a baseline or a revision already had from those that are new. */
#pragma once

#include "gate/record.h"

/* Pairs the findings of `results` with the WlRecords of `earlier`, and lowers the counts of those.
 * A paired finding is added to the set `known`, unless it has become worse: then it is reworded to
 * show how, with `origin` as the name of where the records come from. */
void wl_match_findings(const WlResults *results, GPtrArray *earlier, const char *origin,
                       GHashTable *known);
