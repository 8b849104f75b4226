#pragma once

#include "cli/driver.h"
#include "gate/revision.h"

/* Checks the same paths as they were in `revision`. Then leaves in `results` only the findings that
 * are new, and adds the launches whose occupancy fell. `baseline` is the one that `results` have
 * been through, or NULL. */
gboolean wl_keep_new_since(WlDriver *driver, const WlRevision *revision, const char *baseline,
                           WlResults *results, GError **error);
