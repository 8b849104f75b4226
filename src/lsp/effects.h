/* What an edited file causes in the files that include it, or that it calls. */
#pragma once

#include "driver/results.h"

/* Of the results of all that `path` affects, leaves the findings that it may be the cause of. If it
 * is checked itself, those of its own units are shown already, and are dropped too. */
void wl_keep_effects(WlResults *results, const char *path, gboolean is_checked);

/* Whether the unit was analysed together with the source at `path`. */
gboolean wl_unit_links(const WlUnitResult *result, const char *path);
