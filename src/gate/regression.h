/* The rule `occupancy-regression`. */
#pragma once

#include "driver/rows.h"
#include "project/project.h"

typedef struct {
    const WlResults *before, *now;
    WlProject *project;   /* of `now` */
    const char *revision; /* the name of `before` */
    /* Words a cure, or gives NULL. The caller frees it. */
    char *(*advise)(const WlLaunchFigures *figures, const WlTarget *target);
} WlComparison;

/* Appends the WlFindings of `occupancy-regression`. With default targets the fall must show on all
 * of them: where it shows on the first, and the facts cover no other, the unit's path is appended
 * to `unconfirmed` instead. */
void wl_find_regressions(const WlComparison *comparison, GPtrArray *findings,
                         GPtrArray *unconfirmed);
