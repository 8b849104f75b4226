/* The edits and placeholders that make a unit parse. They grow from one parse to the next. */
#pragma once

#include "frontend/clang/invocation.h"
#include "frontend/clang/pass.h"

typedef struct {
    WlEdits *edits;
    GTree *placeholders;
    GArray *shared;     /* see wl_rewrite_for() */
    GPtrArray *dropped; /* of WlDiagnostic: errors that were cured by dropping their statement */
    gboolean declares;  /* whether the repair header is needed */
} WlRepair;

WlRepair *wl_repair_new(const WlIncludeGraph *graph);
void wl_repair_free(WlRepair *repair);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(WlRepair, wl_repair_free)

/* These give libclang the project's files as repaired so far, and the placeholders. */
void wl_repair_add_sources(const WlRepair *repair, const WlIncludeGraph *graph,
                           WlInvocation *invocation);
void wl_repair_add_declarations(const WlRepair *repair, WlInvocation *invocation);

/* Rewrites valid CUDA that clang refuses. These return whether another parse would differ. */
gboolean wl_repair_dialect(WlRepair *repair, const WlPass *pass);

/* Declares what is missing; failing that, drops the statements that cost an instantiation. */
gboolean wl_repair_errors(WlRepair *repair, const WlPass *pass);

/* Undoes in the IR what shows of the edits. */
void wl_repair_restore(const WlRepair *repair, WlModule *module);

/* Forgets the dropped assertions that failed in an instantiation which nvcc does not make. */
void wl_repair_excuse(WlRepair *repair, const WlModule *module);
