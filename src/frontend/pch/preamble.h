/* The project headers that a unit opens with, precompiled once that is likely to pay. Unlike the
 * library's layers, this depends on what was parsed before, so it must not change the IR. */
#pragma once

#include "frontend/clang/pass.h"
#include "frontend/pch/store.h"

/* `invocation` must be the unit's, starting from its layers. If this makes it start from a preamble
 * instead, it returns the notes for wl_preamble_complete(). `errors` are the
 * WlDiagnostics of an earlier parse with the same flags, or NULL. */
GBytes *wl_preamble_apply(WlIncludeGraph *graph, const WlDialect *dialect, const WlEdits *edits,
                          const GPtrArray *errors, WlPchStore *store, WlInvocation *invocation);

/* The preamble that `unit` started from. The caller frees its `roots`. */
WlPreamble wl_preamble_open(CXTranslationUnit unit, GBytes *notes);

/* Adds to a pass what the preamble read and declared. */
void wl_preamble_complete(WlPass *pass, GBytes *notes);
