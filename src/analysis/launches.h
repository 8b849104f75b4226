/* All the runs of one part of a program, from its opt-ins to its last launch. */
#pragma once

#include "analysis/roots.h"

void wl_gather_launches(const WlAnalysisRequest *request, WlKernels *kernels, const WlPart *part,
                        const WlViews *views, WlFacts *facts);
