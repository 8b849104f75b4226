/* What a run hands to the printers and to the language server. */
#pragma once

#include "analysis/facts.h"
#include "project/unit.h"

typedef struct {
    const WlUnit *unit;
    WlFacts *facts; /* NULL if the unit failed */
} WlUnitResult;

typedef struct {
    GPtrArray *units;    /* of WlUnitResult, by path */
    GPtrArray *findings; /* of WlFinding, merged and sorted, less what is suppressed */
    GPtrArray *failures; /* of char *: one line each, naming the file and the cause */
    guint files, kernels, launches, not_analysed;
} WlResults;

WlResults *wl_results_new(void);
void wl_results_free(WlResults *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlResults, wl_results_free)
