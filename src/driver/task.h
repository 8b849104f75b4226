/* One unit's way from its source to its findings: translate it, choose and translate the others
 * that it needs, analyse them together, check the facts. A task stops wherever it has to wait for a
 * worker, and is put back in the `ready` queue when it can go on. */
#pragma once

#include "driver/translator.h"
#include "project/plan/plan.h"

/* What the tasks of a run share. */
typedef struct {
    WlSession *session;
    WlRunRequest request;
    WlResults *results;
    WlTranslator *translator;
    WlLinkScope link_scope;
    GQueue ready;
} WlRunContext;

typedef struct WlTask WlTask;

/* Adds the unit to the results. */
WlTask *wl_task_new(WlRunContext *context, const WlUnit *unit);
void wl_task_free(WlTask *task);

/* Goes as far as it can without waiting. TRUE when the task is over, and the results have its facts
 * or its failure. */
gboolean wl_task_advance(WlTask *task);

/* Of WlFinding. They are collected at the end, so that their order does not depend on the workers.
 */
GPtrArray *wl_task_take_findings(WlTask *task);
