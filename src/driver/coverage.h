/* Gathers how far each launch of a run was checked, so that none is passed over without a word. */
#pragma once

#include "driver/results.h"
#include "project/project.h"

/* Fills `results->coverage`, less what lies in excluded files. */
void wl_coverage_gather(WlResults *results, WlProject *project, const WlDiscovery *discovery);

/* The WlOmissions of `results->coverage` whose kind their settings let fail the run. The caller
 * frees the array. */
GPtrArray *wl_coverage_shortfalls(const WlResults *results, WlProject *project);
