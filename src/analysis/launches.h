/* All the runs of one part of a program, from its opt-ins to its last launch. */
#pragma once

#include "analysis/roots.h"

/* Of `runs`, it takes the request, the kernels and the part. */
void wl_gather_launches(WlRuns runs, const WlViews *views, WlFacts *facts);
