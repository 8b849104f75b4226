/* From IR to facts. */
#pragma once

#include "facts/facts.h"
#include "facts/request.h"

/* The facts hold nothing of the request, and the same request always gives the same facts. */
WlFacts *wl_analyse(const WlAnalysisRequest *request);
