/* One unit's way from its source to its findings: translate it, choose and translate the others
 * that it needs, analyse them together, check the facts. A task stops wherever it has to wait for a
 * worker, and is put back in the `ready` queue when it can go on. */
#pragma once

#include "driver/translator.h"
#include "project/plan/plan.h"

typedef struct WlTask WlTask;

/* What the tasks of a run share. */
typedef struct {
    WlSession *session;
    WlRunRequest request;
    WlResults *results;
    WlTranslator *translator;
    WlLinkScope link_scope;
    GHashTable *checked; /* the paths of the units that have a task */
    GQueue ready;
    /* Called once for each task, when its units have been read and its analysis can begin. */
    void (*on_linked)(gpointer data, WlTask *task);
    gpointer data;
} WlRunContext;

struct WlTask {
    WlRunContext *context;
    const WlUnit *unit; /* as it is built */
    WlTask *base;       /* of a trial under more options: the unit's own task; else NULL */
    WlUnitResult *result;
    /* The result's unit, with only the targets of this round. It borrows all else. */
    WlUnit view;
    WlLinkPlan *plan;
    GPtrArray *linked; /* of WlTranslated: the unit's own, then the others that could be read */
    WlFacts *facts;
    /* Of WlFinding. They are collected at the end, so that their order does not depend on the
     * workers. */
    GPtrArray *findings;
    guint losses; /* of IR from the cache */
    char *failure;
    GPtrArray *first_linked; /* `linked` in the first round, on which its trials rest */
    gboolean is_over;
    GQueue waiting_trials;
};

/* Asks for the translation that a task for `unit` would begin with. */
void wl_task_foresee(WlRunContext *context, const WlUnit *unit);

/* Adds the unit to the results. */
WlTask *wl_task_new(WlRunContext *context, const WlUnit *unit);

/* The same unit under `options` too. It finds only what `base` has not, so it ends after `base`. */
WlTask *wl_task_new_trial(WlTask *base, const char *options);
void wl_task_free(WlTask *task);

/* Goes as far as it can without waiting. TRUE when the task is over, and it has a `failure` or its
 * result has facts. */
gboolean wl_task_advance(WlTask *task);

/* The translation of one of the plan's units, under the task's options and targets. */
WlTranslated *wl_task_translation(const WlTask *task, const WlUnit *unit);

/* In a trial, an error of a translation that would stop any build, and that only the options bring.
 * Otherwise NULL. */
const char *wl_task_refusal(const WlTask *task, const WlTranslated *translated);

/* That of the unit itself at index 0, and then of the others, once they are linked. */
static inline const WlManifestEntry *wl_task_entry(const WlTask *task, guint index)
{
    return ((const WlTranslated *)task->linked->pdata[index])->entry;
}
