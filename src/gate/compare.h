/* The results of two revisions, side by side. */
#pragma once

#include "driver/results.h"
#include "project/project.h"

/* Removes from `now` the findings that `before` has too. */
void wl_drop_old_findings(WlResults *now, const WlResults *before);

typedef struct {
    const WlResults *before, *now;
    WlProject *project;   /* of `now` */
    const char *revision; /* the name of `before` */
} WlComparison;

/* Appends the WlFindings of `occupancy-regression`. With default targets the fall must show on all
 * of them: where it shows on the first, and the facts cover no other, the unit's path is appended
 * to `unconfirmed` instead. */
void wl_find_regressions(const WlComparison *comparison, GPtrArray *findings,
                         GPtrArray *unconfirmed);
