/* The launches of a unit, gathered from the events of all its runs. */
#pragma once

#include "launch/launch.h"
#include "launch/repeats.h"

typedef struct WlLaunchTable WlLaunchTable;

WlLaunchTable *wl_launch_table_new(WlFacts *facts);
void wl_launch_table_free(WlLaunchTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlLaunchTable, wl_launch_table_free)

/* Whether the case differs from those that its launch has. If so the caller completes `c->row`
 * with its story, and must then call wl_launch_table_add(). */
gboolean wl_launch_table_wants(WlLaunchTable *table, const WlLaunchCase *c, const WlMoment *blamed);
void wl_launch_table_add(WlLaunchTable *table, const WlCase *row);

/* A number for a choice between launches. */
guint32 wl_launch_table_dispatch(WlLaunchTable *table, const WlNode *choice);

/* Whether the launch that is written at `site` has a case. */
gboolean wl_launch_table_has(WlLaunchTable *table, WlSite site);

/* Writes the launches and their cases to the facts, by place. */
void wl_launch_table_finish(WlLaunchTable *table);

/* cases.c */
typedef struct {
    WlFacts *facts;
    WlLaunchTable *table;
    WlEarlierOptIns *earlier;
    WlReplays *replays;
    WlRepeats *repeats;
    void (*examine)(WlLaunchCase *c); /* lets the rules question each case */
    gconstpointer root;
    WlTargetSet targets;
    gboolean cut_short;       /* a budget ended the run that had their callers' values */
    gboolean generalised;     /* see WL_CASE_GENERALISED */
    gboolean stands_in;       /* see WL_CASE_STAND_IN */
    GPtrArray *cut_launchers; /* gets each WlRoutine with a launch that a budget cut short */
    gboolean unreached;       /* no run from the program's entry points comes to these launches */
} WlCaseRequest;

/* Adds the cases of the launches of a finished run. */
void wl_add_cases(const WlCaseRequest *request, WlMachine *m);
