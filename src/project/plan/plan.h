/* Chooses the other units that one unit is analysed with. */
#pragma once

#include "project/plan/dependencies.h"
#include "project/project.h"

typedef enum {
    WL_LINK_NEAREST, /* within a budget, so that checking one file stays quick */
    WL_LINK_ALL,
} WlLinkScope;

/* A dependency that was not followed to its end. */
typedef struct {
    const WlDependency *dependency;
    const char *reason; /* static */
} WlUnfollowed;

/* The first three are the fields of WlAnalysisRequest of the same names, each sorted. */
typedef struct {
    GPtrArray *others;                          /* of const WlUnit, the project's */
    char **named_elsewhere, **called_elsewhere; /* never NULL */
    GArray *unfollowed;                         /* of WlUnfollowed, one for a dependency at most */
    GHashTable *device_definers; /* the paths of the others that are read for their device code */
    GHashTable *launchers; /* the unqualified names of the functions that lead to its launches */
} WlLinkPlan;

/* Callers of callers come from the token index, so the others' dependencies are not needed. The
 * plan borrows `dependencies`. */
WlLinkPlan *wl_link_plan_new(WlProject *project, const WlUnit *unit,
                             const WlDependencies *dependencies, WlLinkScope scope);
void wl_link_plan_free(WlLinkPlan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlLinkPlan, wl_link_plan_free)
