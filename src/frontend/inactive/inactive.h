/* The launches, kernels and calls that the preprocessor skipped, and the options that they need. */
#pragma once

#include "frontend/clang/pass.h"
#include "frontend/parse.h"

/* Appends WlInactiveCodes. `host` is what the pass was lowered to, and `discarded` holds the
 * WlOccurrences of the active launches that it lacks. */
void wl_inactive_find(const WlPass *pass, const WlModule *host, GArray *discarded,
                      GArray *inactive);

/* Removes those that a device pass has read. TRUE if one of them had a callee. */
gboolean wl_inactive_drop_read(const WlPass *pass, GArray *inactive);
