/* The facts of a part, kept in the memo for as long as the part stays the same. */
#pragma once

#include "analysis/parts.h"
#include "resources/kernels.h"

typedef struct {
    WlFacts *facts;
    WlExternAligns own;   /* of the part's kernels */
    WlExternAligns whole; /* of all the unit's, as they were taken to be */
} WlPartFacts;

/* Of all that the facts of every part depend on. */
WlDigest wl_circumstances_digest(const WlAnalysisRequest *request, const WlViews *views);

/* At the part's present lines. Without `facts` if there are none. */
WlPartFacts wl_part_recall(WlMemo *memo, WlDigest circumstances, const WlPart *part);
void wl_part_remember(WlMemo *memo, WlDigest circumstances, const WlPart *part,
                      const WlPartFacts *known);
