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

/* Below, `history` names this analysis among those of a run, and stays the same after an edit. */

/* The question's IR at `index`, borrowed; NULL if it is lost. */
typedef const WlTranslation *(*WlFindIr)(gpointer data, guint index);

/* The last facts at their new places, if lines are all that has changed since; or else NULL. That
 * is quicker to tell than that each part is the same, and needs only the IRs that changed. */
WlFacts *wl_answer_follow(const WlInquiry *inquiry, const char *history, WlFindIr find,
                          gpointer data);

/* Analyses, with the help of what the last analysis worked out. */
WlFacts *wl_answer_make(const WlCache *cache, WlAnalysisRequest request, const char *history);

/* `facts` are saved. */
void wl_answer_keep(const WlInquiry *inquiry, const char *history, GBytes *facts);
