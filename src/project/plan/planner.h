/* A plan in the making, shared by the searches for definitions and for callers. */
#pragma once

#include "index/symbol.h"
#include "project/context.h"
#include "project/plan/plan.h"

typedef struct {
    guint definers, opt_in_files, callers; /* how many files of each kind are linked */
    guint depth;                           /* how many files away a caller may be */
    guint functions;                       /* how many functions' callers are looked for */
    guint candidates;                      /* how many files that mention a name are examined */
    const char *reason;                    /* what to say when it ends */
} WlLinkBudget;

#define WL_AMBIGUOUS "several files define the name, and none is the nearest"

typedef struct {
    WlProject *project;
    WlIndex *index;
    const WlCompilation *source;
    WlLinkScope scope;
    const WlLinkBudget *budget;                     /* of the search in hand */
    GHashTable *others;                             /* a set of const WlCompilation */
    GHashTable *named_elsewhere, *called_elsewhere; /* sets of base names, not owned */
    GHashTable *device_definers, *launchers;        /* as in WlLinkPlan */
    GHashTable *unfollowed;                         /* a WlDependency, to the reason */
    const WlDependency *dependency;                 /* the one that is being followed */
} WlPlanner;

/* A unit that uses a symbol, and the file of it in which it does. */
typedef struct {
    const WlCompilation *source;
    const WlMention *mention;
} WlUser;

/* Whether the unit is now among the others, or is the plan's own. `limit` caps their number. */
gboolean wl_planner_add(WlPlanner *planner, const WlCompilation *source, guint limit);

/* A search `for_sizes` follows definitions, opt-ins, direct callers or sizes that are passed on by
 * value. Any other only might lead to something, and always has a limit. */
const WlLinkBudget *wl_link_budget(WlLinkScope scope, gboolean for_sizes);

/* Records why the current dependency is not followed to its end. Returns FALSE. */
gboolean wl_planner_give_up(WlPlanner *planner, const char *reason);

gboolean wl_planner_has_main(const WlPlanner *planner, const WlCompilation *source);

/* The units that compile a file: itself, or those that include it. The caller frees the array. */
GPtrArray *wl_planner_units_of(WlPlanner *planner, const WlMention *file);

/* Appends WlUsers, the nearest first, for the units that mean by the symbol what `owner` does.
 * Returns FALSE if there may be more: too many to examine, or with an ambiguous definition. */
gboolean wl_planner_find_users(WlPlanner *planner, const WlCompilation *owner, WlSymbol *symbol,
                               guint16 dependency_flags, GArray *users);

/* Adds the callers of all WL_DEPENDENCY_CALLERS, and those of their callers that can matter. */
void wl_planner_add_callers(WlPlanner *planner, const WlDependencies *dependencies);
