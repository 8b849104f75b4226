/* The facts that answer a question: from the cache, from the last analysis of the same unit, or
 * anew. A question is a tuple that opens with a list of its IRs, each a tuple that opens with the
 * two halves of its key. */
#pragma once

#include "analysis/analysis.h"
#include "base/cache.h"

typedef struct {
    const WlCache *cache;
    GVariant *question;
    const char *root; /* of the unit's tree */
} WlInquiry;

/* NULL if the cache has none. */
WlFacts *wl_answer_find(const WlInquiry *inquiry);

/* Saved facts for the question, which `request` spells out. `history` is the same for each version
 * of the unit. */
GBytes *wl_answer_make(const WlInquiry *inquiry, WlAnalysisRequest request, const char *history,
                       gboolean store);
