#pragma once

#include "analysis/roots.h"

/* Marks the launches whose operands change when the host's code is read with `__CUDA_ARCH__`
 * defined, as the kernels' is. */
void wl_find_arch_dependence(WlRuns runs, const WlViews *views, WlFacts *facts);
