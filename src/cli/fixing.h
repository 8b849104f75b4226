/* Chooses the edits that --fix and --diff apply. */
#pragma once

#include "cli/driver.h"

/* Drops the edits of files that lie outside the checkouts of the named paths. */
void wl_confine_edits(const WlDriver *driver, WlResults *results);

/* Tries the safe edits in memory. Those after which the check has a new finding become suggestions.
 * Fails only if it is interrupted. */
gboolean wl_try_edits(WlDriver *driver, WlResults *results, GError **error);

/* The findings whose edits are safe, or with `unsafe` all that have edits. The caller frees the
 * array, which borrows them. */
GPtrArray *wl_findings_to_fix(const WlResults *results, gboolean unsafe);
