/* Rewrites what nvcc accepts and clang does not, into what means the same to both. */
#pragma once

#include "frontend/clang/pass.h"

/* What tokens alone show: `<< <g, b>> >`, and headers named as on Windows. */
void wl_rewrite_spelling(WlEdits *edits, const WlIncludeGraph *graph);

/* What only an error shows. Returns whether anything changed. Appends to `shared` the WlTokenRef of
 * each
 * `__shared__` that had to be disguised. */
gboolean wl_rewrite_for(WlEdits *edits, const WlIncludeGraph *graph, const WlDiagnostic *diagnostic,
                        GArray *shared);

/* Puts those variables back in shared memory. */
void wl_rewrite_restore_shared(WlModule *module, GArray *shared);
