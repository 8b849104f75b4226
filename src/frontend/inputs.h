/* Lists what a translation depends on, so that the cache can tell when it is stale. */
#pragma once

#include "frontend/clang/pass.h"

/* Appends a WlInput for all that a pass read or looked for. `listed` is a set of strings that it
 * owns, and keeps the passes of one unit from repeating each other. */
void wl_inputs_add_pass(GArray *inputs, GHashTable *listed, const WlPass *pass,
                        const char *toolkit);

/* Appends a WL_INPUT_MISSING for each header that the project includes and the pass did not find.
 */
void wl_inputs_add_missing(GArray *inputs, const WlPass *pass);

/* Appends what the search for inactive code rests on, and no pass has listed. */
void wl_inputs_add_unread(GArray *inputs, GHashTable *listed, const WlIncludeGraph *graph);

/* Appends a WL_INPUT_REFUSAL for each of the WlDiagnostics that would stop any build. */
void wl_inputs_add_refusals(GArray *inputs, const GPtrArray *diagnostics);
