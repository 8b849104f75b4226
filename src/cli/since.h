#pragma once

#include "cli/driver.h"
#include "run/revision.h"

/* Checks the same paths as they were in `revision`, which the user calls `name`. Then leaves in
 * `results` only the findings that are new, and adds the launches whose occupancy fell. */
gboolean wl_keep_new_since(WlDriver *driver, const WlRevision *revision, const char *name,
                           WlResults *results, GError **error);
