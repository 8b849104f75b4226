/* The project headers that a unit opens with, precompiled once that is likely to pay. Unlike the
 * library's layers, this depends on what was parsed before, so it must not change the IR. */
#pragma once

#include "frontend/clang/pass.h"
#include "frontend/pch/store.h"

typedef struct {
    WlIncludeGraph *graph;
    const WlDialect *dialect;
    const WlEdits *edits;
    GTree *placeholders; /* NULL unless the unit gets WL_REPAIR_HEADER */
    const GPtrArray
        *errors; /* the WlDiagnostics of an earlier parse with the same flags, or NULL */
    gboolean may_have_errors; /* whether headers with errors may be precompiled */
} WlPreambleRequest;

/* `invocation` must be the unit's, starting from its layers. If this makes it start from a preamble
 * instead, it returns the notes for wl_preamble_complete(). */
GBytes *wl_preamble_apply(const WlPreambleRequest *request, WlPchStore *store,
                          WlInvocation *invocation);

/* The preamble that `unit` started from. The caller frees its `roots`. */
WlPreamble wl_preamble_open(CXTranslationUnit unit, GBytes *notes);

/* Adds to a pass what the preamble read and declared, and its errors. */
void wl_preamble_complete(WlPass *pass, GBytes *notes);
