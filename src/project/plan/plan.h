/* The choice of the few other units that one unit is analysed with. */
#pragma once

#include "project/plan/dependencies.h"
#include "project/project.h"

/* The fields of WlAnalysisRequest of the same names, each sorted. */
typedef struct {
    GPtrArray *others;                          /* of const WlUnit, the project's */
    char **named_elsewhere, **called_elsewhere; /* never NULL */
} WlLinkPlan;

/* One step: callers of callers come from the token index, so the others' dependencies are not
 * needed. The plan depends on the tree alone, never on which files were named. */
WlLinkPlan *wl_link_plan_new(WlProject *project, const WlUnit *unit,
                             const WlDependencies *dependencies);
void wl_link_plan_free(WlLinkPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlLinkPlan, wl_link_plan_free)
