/* Where runs start. A function that has callers is judged with their values, so a run starts only
 * in one that has none, or some that could not be followed. */
#pragma once

#include "analysis/parts.h"
#include "resources/kernels.h"

/* Gets each finished run. `root` stands for where it started. */
typedef void (*WlVisitRun)(WlMachine *m, gconstpointer root, gpointer data);

typedef struct {
    const WlAnalysisRequest *request;
    WlKernels *kernels;
    const WlPart *part;
    WlProgram *program;
    /* Runs are for code that has one of these WlEffects, in the unit and in the others. */
    guint effects, effects_elsewhere;
    /* Which side's functions they start in: WL_FUNCTION_HOST, WL_FUNCTION_KERNEL, or both. */
    guint32 sides;
    WlVisitRun visit;
    gpointer data;
} WlRuns;

void wl_run_all(const WlRuns *runs);

/* A run from each of `routines`, with fewer steps. */
void wl_run_briefly(const WlRuns *runs, const GPtrArray *routines);

/* One run, from `routine`. */
void wl_run_one(const WlRuns *runs, const WlRoutine *routine, WlFollowing following);
